package dev.doorbuster.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.AccessKeys;
import dev.doorbuster.access.IssuedKey;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.LogAction;
import dev.doorbuster.access.LogEntry;
import dev.doorbuster.internal.access.KeyTable.KeyRecord;
import dev.doorbuster.internal.access.KeyTable.KeyRing;
import dev.doorbuster.internal.access.KeyTable.StoredKey;
import dev.doorbuster.internal.access.LedgerLog.Draft;
import dev.doorbuster.internal.async.Threads;
import dev.doorbuster.internal.model.Filter;
import dev.doorbuster.internal.model.Records;
import dev.doorbuster.internal.sql.Database;
import dev.doorbuster.internal.sql.Session;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ledger's keys, with a copy in memory that a poll keeps up to date. */
public final class LedgerKeys implements AccessKeys, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LedgerKeys.class);
  private static final int KEYS_MAX = 2_000;
  private static final long POLL_MILLIS = 200;

  private record Issued(AccessKey key, String secret) implements IssuedKey {
    @Override
    public String toString() {
      return key.toString();
    }
  }

  private final Database database;
  private final LedgerLog log;
  private final KeyUsage usage;
  private final SignOuts signOuts;
  private final KeyChanges changes;
  private final AtomicReference<KeyRing> ring = new AtomicReference<>(new KeyRing(0, Map.of()));

  // Two, so that a write that hangs cannot delay a revocation.
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(2, Threads.named("keys"));

  private boolean opened;

  public LedgerKeys(Database database) {
    this.database = database;
    this.log = new LedgerLog(database);
    this.usage = new KeyUsage(database);
    this.signOuts = new SignOuts(database);
    this.changes = new KeyChanges(database.redo());
  }

  /** Loads the keys at the first call, so that an application without any never polls for them. */
  public synchronized AccessKeys open() {
    if (!opened) {
      ring.set(database.readAtLength(this::read));
      opened = true;
      repeat(this::poll);
      repeat(
          () -> {
            log.flush();
            usage.flush();
            signOuts.flush();
          });
    }
    return this;
  }

  private void repeat(Runnable task) {
    Runnable surviving =
        () -> {
          try {
            task.run();
          } catch (DoorbusterException e) {
            LOG.debug("The keys stay as they were last read", e);
          } catch (RuntimeException | Error e) {
            LOG.error("A round of work on keys failed", e);
          }
        };
    var unused = threads.scheduleWithFixedDelay(surviving, POLL_MILLIS, POLL_MILLIS, MILLISECONDS);
  }

  /** What it read is dropped if this node has changed a key meanwhile. */
  private void poll() {
    KeyRing known = ring();
    database
        .readHere(
            session ->
                KeyTable.revision(session) == known.revision()
                    ? Optional.<KeyChanges.Reading>empty()
                    : Optional.of(changesSince(session, known)))
        .ifPresent(reading -> ring.compareAndSet(known, changes.learn(reading)));
  }

  private KeyRing read(Session session) throws SQLException {
    signOuts.read(session);
    return KeyTable.ring(session);
  }

  private KeyChanges.Reading changesSince(Session session, KeyRing known) throws SQLException {
    signOuts.read(session);
    return KeyChanges.read(session, known);
  }

  @Override
  public IssuedKey create(KeySpec spec, Note note) {
    Instant now = Instant.ofEpochMilli(nowMillis());
    Instant expiresAt = spec.expiresAt();
    if (expiresAt != null && !expiresAt.isAfter(now)) {
      throw DoorbusterException.invalid("expiresAt", "%s has passed", expiresAt);
    }
    KeyRecord key =
        new KeyRecord(
            spec.name(),
            spec.role(),
            spec.can(),
            spec.campaigns(),
            expiresAt,
            now,
            note.key(),
            null);
    String secret = KeySecrets.PREFIX + KeySecrets.random();
    String hash = KeySecrets.hash(KeySecrets.hash(secret));
    Draft entry = Draft.of(nowMillis(), LogAction.KEY_CREATED, key.name(), describe(key), note);
    StoredKey stored = new StoredKey(key, KeySecrets.random());
    change(
        keys -> keys.put(hash, stored),
        session -> {
          // It is there already if an earlier attempt committed and lost the reply.
          if (!KeyTable.has(session, key.name(), hash)) {
            checkNew(session, key);
            KeyTable.insert(session, stored, hash);
          }
          return LedgerLog.append(session, List.of(entry));
        });
    log.remember(entry);
    LOG.info("{}", entry);
    return new Issued(key, secret);
  }

  private long nowMillis() {
    return database.wallClock().millis();
  }

  private static void checkNew(Session session, KeyRecord key) throws SQLException {
    if (KeyTable.find(session, key.name()) != null) {
      throw DoorbusterException.of(
          Code.ALREADY_EXISTS,
          "there is or was a key %s, and a name is never used twice",
          Inputs.quote(key.name()));
    }
    KeyRecord maker = key.createdBy() == null ? null : KeyTable.find(session, key.createdBy());
    Instant latest = maker == null ? null : maker.expiresAt();
    if (latest != null && (key.expiresAt() == null || key.expiresAt().isAfter(latest))) {
      throw DoorbusterException.invalid(
          "expiresAt", "must be %s or earlier: a key cannot make one that outlives it", latest);
    }
    if (KeyTable.count(session) >= KEYS_MAX) {
      throw DoorbusterException.of(
          Code.INVALID, "the ledger has %s keys, which is its most: revoke some", KEYS_MAX);
    }
  }

  private static String describe(KeyRecord key) {
    Set<String> campaigns = key.campaigns();
    return key.role().name().toLowerCase(Locale.ROOT)
        + key.can().stream()
            .map(right -> "; +" + right.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining())
        + (key.expiresAt() == null ? "" : "; " + key.expiresAt())
        + (campaigns == null ? "" : "; " + String.join(", ", campaigns));
  }

  @Override
  public void revoke(String name, Note note) {
    Draft entry = Draft.of(nowMillis(), LogAction.KEY_REVOKED, Inputs.id("name", name), null, note);
    AtomicBoolean logged = new AtomicBoolean();
    change(
        keys -> keys.values().removeIf(stored -> stored.key().name().equals(name)),
        session -> {
          if (KeyTable.find(session, name) == null) {
            throw DoorbusterException.of(Code.NOT_FOUND, "there is no key %s", Inputs.quote(name));
          }
          logged.set(KeyTable.revoke(session, name, entry.at()));
          return logged.get() ? LedgerLog.append(session, List.of(entry)) : 0;
        });
    if (logged.get()) {
      log.remember(entry);
    }
    LOG.info("{}", entry);
  }

  /** Commits a change, which counts on this node at once. The next poll reads the keys again. */
  private void change(Consumer<Map<String, StoredKey>> inMemory, Database.Work<Long> work) {
    database.writeIdempotently(
        session -> {
          KeyTable.lock(session);
          return work.run(session);
        });
    ring.updateAndGet(
        known -> {
          Map<String, StoredKey> keys = new HashMap<>(known.byHash());
          inMemory.accept(keys);
          Map<String, StoredKey> revoked = new HashMap<>(known.byHash());
          revoked.keySet().removeAll(keys.keySet());
          return changes.learn(
              new KeyChanges.Reading(
                  known, new KeyRing(ThreadLocalRandom.current().nextLong(), keys), revoked));
        });
  }

  @Override
  public Page<AccessKey> list(Query query) {
    Filter.expectOnly(query, "keys");
    String after = query.after() == null ? "" : Inputs.id("after", query.after());
    usage.flush();
    return page(
        database.read(session -> KeyTable.after(session, after, query.limit() + 1)),
        query,
        AccessKey::name);
  }

  /** Makes a page from rows that were read with one to spare. */
  static <T> Page<T> page(List<T> found, Query query, Function<T, String> cursor) {
    int size = Math.min(found.size(), query.limit());
    return new Records.PageRecord<>(
        List.copyOf(found.subList(0, size)),
        found.size() > size ? cursor.apply(found.get(size - 1)) : null);
  }

  @Override
  public Optional<AccessKey> authenticate(String secret) {
    return live(KeySecrets.hash(secret)).map(this::use);
  }

  @Override
  public Optional<String> sign(String secret, String text) {
    return signAs(KeySecrets.hash(secret), text);
  }

  @Override
  public Optional<String> signAgain(String text, String signature, String newText) {
    return verify(text, signature).flatMap(key -> signAs(witness(signature), newText));
  }

  private Optional<String> signAs(String witness, String text) {
    return live(witness).map(stored -> KeySecrets.signature(witness, stored.signingKey(), text));
  }

  @Override
  public Optional<AccessKey> verify(String text, String signature) {
    String witness = witness(signature);
    return live(witness)
        .filter(
            stored ->
                MessageDigest.isEqual(
                    signature.getBytes(UTF_8),
                    KeySecrets.signature(witness, stored.signingKey(), text).getBytes(UTF_8)))
        .map(this::use);
  }

  private static String witness(String signature) {
    return signature.substring(0, Math.min(signature.length(), KeySecrets.HEX_CHARS));
  }

  @Override
  public void signOut(String session, Instant expiresAt) {
    signOuts.add(Inputs.id("session", session), expiresAt.toEpochMilli());
  }

  @Override
  public boolean isSignedOut(String session, Instant expiresAt) {
    return signOuts.contains(session, expiresAt.toEpochMilli());
  }

  private Optional<StoredKey> live(String witness) {
    StoredKey stored = ring().byHash().get(KeySecrets.hash(witness));
    Instant expiresAt = stored == null ? null : stored.key().expiresAt();
    return expiresAt != null && expiresAt.toEpochMilli() <= nowMillis()
        ? Optional.empty()
        : Optional.ofNullable(stored);
  }

  private AccessKey use(StoredKey stored) {
    usage.note(stored.key().name(), nowMillis());
    return stored.key();
  }

  private KeyRing ring() {
    return requireNonNull(ring.get());
  }

  @Override
  public Page<LogEntry> log(Query query) {
    Filter.expectOnly(query, "log entries");
    return log.read(query);
  }

  @Override
  public void record(LogAction action, String subject, @Nullable String detail, Note note) {
    log.record(Draft.of(nowMillis(), action, subject, detail, note));
  }

  /** Lets a poll finish, so that its connection is back in the pool. */
  @Override
  public synchronized void close() {
    threads.shutdown();
    log.close();
    usage.flush();
    try {
      if (!threads.awaitTermination(1_000, MILLISECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
