package dev.doorbuster.server.http;

import dev.doorbuster.Note;
import dev.doorbuster.Role;
import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.Right;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling: a key, or one of the three tokens under its role's name.
 *
 * @param campaigns the only campaigns that the caller sees and touches, or null for all
 */
public record Caller(String name, Access access, Set<Right> can, @Nullable Set<String> campaigns) {
  static final Caller NOBODY = new Caller("", Access.ANYONE, Set.of());

  /** Nobody, at an address that has sent too many wrong secrets. */
  static final Caller GUESSER = new Caller("guesser", Access.ANYONE, Set.of());

  Caller(String name, Access access, @Nullable Set<String> campaigns) {
    this(name, access, Set.of(), campaigns);
  }

  static Caller of(AccessKey key) {
    return new Caller(key.name(), Access.of(key.role()), key.can(), key.campaigns());
  }

  public boolean may(Access needed) {
    Right right = needed.right();
    return access.compareTo(needed.role()) >= 0 || (right != null && can.contains(right));
  }

  /** Tells whether answers and exports may hold the codes of claims. */
  public boolean getsCodes() {
    return may(Access.APP);
  }

  public boolean sees(String campaign) {
    return campaigns == null || campaigns.contains(campaign);
  }

  /** Tells whether the caller reaches what belongs to no campaign, such as policies and metrics. */
  public boolean seesLedger() {
    return campaigns == null;
  }

  /** Returns the role that events record. Receivers know no {@code support}, so that is an app. */
  public Role role() {
    return access == Access.ADMIN ? Role.ADMIN : Role.APP;
  }

  /** Returns the note with this caller's role and name. */
  public Note stamp(Note note) {
    return note.as(role()).withKey(name);
  }
}
