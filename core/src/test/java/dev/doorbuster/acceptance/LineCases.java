package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.Entered;
import dev.doorbuster.Entry;
import dev.doorbuster.EntryResult;
import dev.doorbuster.EntryState;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Waiting lists and raffles. */
abstract class LineCases extends Cases {
  LineCases(Rig rig) {
    super(rig);
  }

  private static Settings.Builder waitlist() {
    return Settings.sale().hold(LONG_HOLD).waitlist(true);
  }

  private static Settings.Builder raffle(String source) {
    return Settings.sale()
        .hold(LONG_HOLD)
        .raffle(new Raffle(Instant.parse("2999-01-01T00:00:00Z"), source));
  }

  /** Moves the close into the past, which no call can once there are entries. */
  private void closeRaffle() {
    rig.database()
        .execute(
            "UPDATE doorbuster_campaign SET settings = REPLACE(settings, '2999-01-01', '2001-01-01'), revision = revision + 1, due_at = 0 WHERE "
                + rig.rows(id));
    Await.until("it has closed", () -> b.get().entriesHash() != null);
  }

  private static Entry entered(EntryResult result) {
    assertThat(result).isInstanceOf(Entered.class);
    return ((Entered) result).entry();
  }

  private Entry now(Entry entry) {
    return b.findEntry(entry.id()).orElseThrow();
  }

  private Claim served(Entry entry) {
    Await.until(entry.user() + " is served", () -> now(entry).state() == EntryState.SERVED);
    return now(entry).claim();
  }

  private List<Entry> all() {
    return everyPage(b::entries, Query.all());
  }

  @Test
  void aUnitThatComesBackGoesToTheFirstWhoFitsAndNeverToANewcomer() {
    open(waitlist(), 3);
    List<Claim> claims = Stream.of("a", "b", "c").map(user -> granted(buy(user))).toList();
    Entry head = entered(a.enter(phone("ann").withQuantity(3)));
    Entry next = entered(b.enter(phone("bob")));
    assertThat(List.of(now(head).position(), now(next).position())).containsExactly(1L, 2L);

    cancelled(a.cancel(claims.get(0).id()));
    refused(Code.SOLD_OUT, a.claim(phone("newcomer")));

    Claim offer = served(next);
    assertThat(offer)
        .extracting(Claim::state, Claim::entry, Claim::key)
        .containsExactly(ClaimState.HELD, next.id(), "k");
    assertThat(now(head).position()).isEqualTo(1);
    assertThat(entered(a.enter(phone("bob"))).claim()).isEqualTo(offer);
    refused(Code.KEY_REUSED, a.claim(phone("bob")));
    cancelled(b.cancel(claims.get(1).id()));
    // One unit fits no entry, so it is on open sale.
    granted(b.claim(phone("newcomer")));
    a.adjust(AdjustmentRequest.delta("phone", 3, "more"));
    assertThat(served(head).quantity()).isEqualTo(3);
  }

  @Test
  void anOfferThatRunsOutGoesToTheNextAndNotToALateConfirmation() {
    open(waitlist().hold(SHORT_HOLD), 0);
    Entry first = entered(a.enter(phone("ann")));
    a.adjust(AdjustmentRequest.delta("phone", 1, "one"));
    Claim lapsed = served(first);
    Await.until("it has run out", () -> rig.heldInTable(id) == 0);
    holdFor(LONG_HOLD);
    Claim rival = granted(buy("cy"));
    Entry second = entered(a.enter(phone("bob")));

    var cancel = a.cancelAsync(CancelRequest.of(rival.id()));
    refused(Code.HOLD_EXPIRED, a.confirm(ConfirmRequest.of(lapsed.id()).withIfAvailable(true)));

    cancelled(cancel.toCompletableFuture().join());
    granted(b.confirm(served(second).id()));
    assertPhones(0, 0, 1);
  }

  @Test
  void withUnitsFreeAnEntryIsServedAtOnceAndALimitSkipsASecond() {
    open(waitlist().userLimit(1), 5);
    List<Entry> entries =
        Stream.of("ann", "bob", "cy").map(user -> entered(a.enter(phone(user)))).toList();

    assertThat(entries).allMatch(entry -> entry.claim().quantity() == 1);
    assertThat(entered(b.enter(phone("ann", "second"))).state()).isEqualTo(EntryState.SKIPPED);
    refused(Code.USER_LIMIT, b.enter(phone("dan").withQuantity(2)));
    cancelled(a.cancel(entries.get(0).claim().id()));
    repeated(b.cancel(entries.get(0).claim().id()));
    assertPhones(3, 2, 0);
    assertThat(types(b))
        .containsSequence("entry.made", "claim.held", "entry.made", "entry.skipped");
  }

  @Test
  void anEntryWaitsOnceIsWithdrawnAndLapsesAtTheEnd() {
    open(waitlist().limits(List.of(Limit.of("device", 2).withPer("device"))), 0);
    Map<String, String> device = Map.of("device", "d");
    Entry ann = entered(a.enter(phone("ann").withIdentities(device)));
    Entry bob = entered(b.enter(phone("bob").withIdentities(device)));

    refused(Code.ALREADY_ENTERED, b.enter(phone("ann", "k2").withIdentities(device)));
    refused(Code.USER_LIMIT, a.enter(phone("cy").withIdentities(device)));
    fails(Code.INVALID, () -> a.enter(phone("cy").withIdentities(device), 2));
    fails(
        Code.IN_USE, () -> a.edit(settings -> settings.toBuilder().waitlist(false).build(), NONE));
    fails(Code.IN_USE, () -> a.removeItem("phone", NONE));
    assertThat(a.withdraw(ann.id(), NONE).repeated()).isFalse();
    assertThat(b.withdraw(ann.id(), NONE).repeated()).isTrue();
    entered(b.enter(phone("ann", "k2").withIdentities(device)));
    assertThat(now(bob).position()).isEqualTo(1);
    a.end(NONE);

    assertThat(all())
        .extracting(Entry::state)
        .containsExactly(EntryState.WITHDRAWN, EntryState.LAPSED, EntryState.LAPSED);
    assertThat(b.entries(Query.all().withEntryState(EntryState.LAPSED).withItem("phone")).items())
        .hasSize(2);
    assertThat(b.entries(Query.all().withEntryState(EntryState.WAITING)).items()).isEmpty();
  }

  @Test
  void entriesAreServedOnlyWhileOpenAndAsUnitsAreReleased() {
    open(waitlist(), 0);
    Instant from = a.availability().now().plusMillis(300);
    a.addItems(
        List.of(ItemSpec.of("paced", 2).withRelease(Release.of(from, Duration.ofMillis(300), 1))),
        NONE);
    entered(a.enter(ClaimRequest.of("ann", "paced", "k")));
    Entry second = entered(a.enter(ClaimRequest.of("bob", "paced", "k")));
    Entry paused = entered(a.enter(phone("cy")));

    assertThat(served(second).createdAt()).isAfterOrEqualTo(from.plusMillis(300));

    a.pause(NONE);
    a.adjust(AdjustmentRequest.delta("phone", 1, "one"));
    a.resume(NONE);
    served(paused);
    assertThat(types(b)).endsWith("item.adjusted", "campaign.resumed", "claim.held");
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 70})
  void aRaffleServesAllItsItemsInTheOrderOfTheTickets(int sizes) {
    open(
        raffle("the beacon").userLimit(1),
        IntStream.range(0, sizes)
            .mapToObj(i -> ItemSpec.of("size" + i, 2))
            .toArray(ItemSpec[]::new));
    List<CompletableFuture<EntryResult>> results = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      results.add(
          either(i)
              .enterAsync(ClaimRequest.of("u" + i / 4, "size" + i % sizes, "k" + i), 1 + i % 3)
              .toCompletableFuture());
    }
    results.forEach(result -> entered(result.join()));
    refused(Code.NOT_STARTED, a.claim(ClaimRequest.of("early", "size0", "k")));
    fails(Code.NOT_CLOSED, () -> a.drawRaffle("42", NONE));
    fails(
        Code.IN_USE,
        () ->
            a.edit(
                settings ->
                    settings.toBuilder()
                        .raffle(new Raffle(settings.raffle().closesAt(), "other"))
                        .build(),
                NONE));
    closeRaffle();
    refused(Code.NOT_STARTED, b.enter(ClaimRequest.of("late", "size0", "k")));
    assertThat(b.get().seed()).isNull();
    assertThat(all()).extracting(Entry::ticket).containsOnlyNulls();

    assertThat(a.drawRaffle("42", NONE).value().seed()).isNotNull();

    assertThat(b.drawRaffle("42", NONE).repeated()).isTrue();
    fails(Code.ALREADY_EXISTS, () -> b.drawRaffle("43", NONE));
    Map<String, Integer> taken = new HashMap<>();
    Set<String> winners = new HashSet<>();
    List<String> expected = new ArrayList<>();
    for (Entry entry : all().stream().sorted(Comparator.comparing(Entry::ticket)).toList()) {
      if (taken.getOrDefault(entry.item(), 0) < 2 && winners.add(entry.user())) {
        taken.merge(entry.item(), 1, Integer::sum);
        expected.add(entry.id());
      }
    }
    Await.until("all are served", () -> rig.heldInTable(id) == expected.size());
    assertThat(everyPage(b::claims, Query.all())).extracting(Claim::entry).isEqualTo(expected);
  }

  @Test
  void aRaffleWithNoSourceDrawsItselfAndLaterEntriesJoinBehind() {
    open(
        raffle(null).limits(List.of(Limit.of("device", 9).withPer("device"))),
        ItemSpec.of("phone", 1),
        ItemSpec.of("unwanted", 1));
    Map<String, String> device = Map.of("device", "d");
    Stream.of("ann", "bob", "cy")
        .forEach(user -> entered(a.enter(phone(user).withIdentities(device))));

    closeRaffle();

    Await.until("one is served", () -> rig.heldInTable(id) == 1);
    assertThat(b.get().randomness()).isEmpty();
    assertThat(now(entered(b.enter(phone("late").withIdentities(device)))).position()).isEqualTo(3);
    granted(b.claim(ClaimRequest.of("dan", "unwanted", "k").withIdentities(device)));
    assertThat(types(b)).containsSequence("raffle.closed", "raffle.drawn", "claim.held");
  }

  @Test
  void theEntriesOfAnItemThatHasEndedHaveLapsedUntilItsEndIsMoved() {
    open(waitlist(), ItemSpec.of("phone", 0), ItemSpec.of("case", 0));
    Entry ann = entered(a.enter(phone("ann")));
    Entry bob = entered(a.enter(ClaimRequest.of("bob", "case", "k")));

    a.editItem("phone", item -> item.withEndsAt(Instant.EPOCH.plusSeconds(1)), NONE);

    assertThat(now(ann))
        .extracting(Entry::state, Entry::position)
        .containsExactly(EntryState.LAPSED, null);
    assertThat(entered(b.enter(phone("ann"))).state()).isEqualTo(EntryState.LAPSED);
    refused(Code.ENDED, b.enter(phone("cy")));
    assertThat(b.entries(Query.all().withEntryState(EntryState.LAPSED)).items())
        .extracting(Entry::id)
        .containsExactly(ann.id());
    assertThat(b.entries(Query.all().withEntryState(EntryState.WAITING)).items())
        .extracting(Entry::id)
        .containsExactly(bob.id());
    a.editItem("phone", item -> item.withEndsAt(null), NONE);
    assertThat(now(ann).position()).isEqualTo(1);
  }
}
