package dev.doorbuster.internal.proof;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings' {@code limits}: what each user has used of each, and what each claim has. */
final class Allowances {
  private static final int COUNTED = 0;
  private static final int DAY = 1;

  /** One of the limits. */
  record Cap(String id, long max, @Nullable String tag, boolean daily, boolean refill) {
    static Cap of(LineFields limit) {
      if (limit.has("per")) {
        throw new Wrong("a limit of a draw can only be per user");
      }
      return new Cap(
          limit.text("id"),
          limit.positive("max"),
          limit.has("tag") ? limit.text("tag") : null,
          limit.says("every", "day"),
          limit.flag("refill", true));
    }

    boolean countsAs(Cap other) {
      return equals(new Cap(other.id, max, other.tag, other.daily, other.refill));
    }

    boolean covers(Prize prize, Terms terms) {
      return tag == null ? !terms.isFallback(prize) : prize.spec.tags().contains(tag);
    }

    long dayOf(Instant at, Terms terms) {
      return daily ? terms.dayOf(at) : 0;
    }
  }

  /** A limit counts from when it was added, so one that is removed and added again is another. */
  private record Scope(long number, Cap cap) {}

  private final DiskHashTable records;
  private List<Scope> scopes = List.of();
  private long scopesMade;

  Allowances(DiskHashTable records) {
    this.records = records;
  }

  void set(List<Cap> caps) {
    if (caps.size() > LineFields.NAMES_MAX
        || caps.stream().map(Cap::id).distinct().count() < caps.size()) {
      throw new Wrong("limits are not " + LineFields.NAMES_MAX + " or fewer, with distinct ids");
    }
    List<Scope> next = new ArrayList<>();
    for (Cap cap : caps) {
      Scope old = scopes.stream().filter(s -> s.cap.id.equals(cap.id)).findAny().orElse(null);
      if (old != null && !old.cap.countsAs(cap)) {
        throw new Wrong("limit " + LineFields.show(cap.id) + " changes in more than its max");
      }
      next.add(new Scope(old == null ? ++scopesMade : old.number, cap));
    }
    scopes = next;
  }

  /** Tells whether each limit has room, or still counts the claim, if there is one already. */
  boolean allow(String user, Prize prize, @Nullable String claim, Instant at, Terms terms)
      throws IOException {
    for (Scope scope : scopes) {
      if (scope.cap.covers(prize, terms)
          && (claim == null || share(scope, claim)[COUNTED] == 0)
          && used(scope, user, scope.cap.dayOf(at, terms))[0] >= scope.cap.max) {
        return false;
      }
    }
    return true;
  }

  void enter(String user, Prize prize, String claim, Instant at, Terms terms) throws IOException {
    for (Scope scope : scopes) {
      long[] share = scope.cap.covers(prize, terms) ? share(scope, claim) : null;
      if (share != null && share[COUNTED] == 0) {
        share[COUNTED] = 1;
        share[DAY] = scope.cap.dayOf(at, terms);
        used(scope, user, share[DAY])[0]++;
      }
    }
  }

  /** Takes a claim out of the counters that it entered, where those refill. */
  void leave(String user, String claim) throws IOException {
    for (Scope scope : scopes) {
      long[] share = share(scope, claim);
      if (scope.cap.refill && share[COUNTED] == 1) {
        share[COUNTED] = 0;
        used(scope, user, share[DAY])[0]--;
      }
    }
  }

  private long[] used(Scope scope, String user, long day) throws IOException {
    return records.get("used " + scope.number + " " + day + " " + user);
  }

  private long[] share(Scope scope, String claim) throws IOException {
    return records.get("share " + scope.number + " " + claim);
  }
}
