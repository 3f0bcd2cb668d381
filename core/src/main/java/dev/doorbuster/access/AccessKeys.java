package dev.doorbuster.access;

import dev.doorbuster.Note;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's keys and its log. The library only keeps them: whoever takes the requests, as the
 * server does, enforces each key's role and campaigns.
 *
 * <p>Checking a key does no I/O, and goes on working while the database is down. Other nodes learn
 * of a new or a revoked key within two seconds.
 */
public interface AccessKeys extends Keys {
  /** Returns the key with this secret, unless it is revoked or has expired. */
  Optional<AccessKey> authenticate(String secret);

  /**
   * Signs a text, such as a session's, as the key with this secret. The signature is URL-safe. It
   * does not give the secret away, and cannot be made from a copy of the database.
   */
  Optional<String> sign(String secret, String text);

  /** Returns the key that signed the text, unless it is revoked or has expired. */
  Optional<AccessKey> verify(String text, String signature);

  /** Signs a new text as the key that signed an earlier one, if {@link #verify} accepts that. */
  Optional<String> signAgain(String text, String signature, String newText);

  /**
   * Ends the session with this id, which would have lasted until then: at once on this node, and
   * within two seconds on the others. While the database is down, it waits in this node's memory.
   */
  void signOut(String session, Instant expiresAt);

  /** Tells whether a session was ended. With over 2,000 ended, so are all that are older. */
  boolean isSignedOut(String session, Instant expiresAt);

  /**
   * Adds to the log. While the database is down, the entry waits in this node's memory. Making and
   * revoking keys is logged without this call.
   */
  void record(LogAction action, String subject, @Nullable String detail, Note note);
}
