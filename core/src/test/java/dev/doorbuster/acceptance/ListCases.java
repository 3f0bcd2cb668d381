package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.BELOW_COMMITTED;
import static dev.doorbuster.Code.INVALID;
import static dev.doorbuster.Code.SOLD_OUT;
import static dev.doorbuster.rig.Answers.assertCounts;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.everyPage;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.item;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.Adjustment;
import dev.doorbuster.AdjustmentRequest;
import dev.doorbuster.Campaign;
import dev.doorbuster.CampaignState;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.EntryState;
import dev.doorbuster.Event;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Role;
import dev.doorbuster.Settings;
import dev.doorbuster.Traffic;
import dev.doorbuster.rig.Answers;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Repeating;
import dev.doorbuster.rig.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Reading: lists and their pages, the event feed, the history and the counters. */
abstract class ListCases extends Cases {
  ListCases(Rig rig) {
    super(rig);
  }

  @Test
  void aListRefusesAFilterThatItDoesNotHave() {
    open(1);
    Query all = Query.all();
    Map<String, Runnable> lists =
        Map.of(
            "entryState", () -> a.claims(all.withEntryState(EntryState.WAITING)),
            "state", () -> a.entries(all.withState(ClaimState.HELD)),
            "user", () -> ((LocalCampaign) a).history(all.withUser("ann")),
            "item", () -> ((LocalCampaign) a).userHistory(all.withItem("phone")),
            "key", () -> nodeA.campaigns(all.withKey("k")),
            "campaignState", () -> nodeA.user("ann", all.withCampaignState(CampaignState.OPEN)),
            "campaigns", () -> nodeA.keys().list(all.withCampaigns(List.of(id))),
            "liveFirst", () -> nodeA.keys().log(all.withLiveFirst(true)));
    lists.forEach(
        (filter, list) ->
            assertThat(Answers.fails(Code.INVALID, list::run).field()).isEqualTo(filter));
  }

  @Test
  void claimsAreListedOldestFirstAndFiltered() {
    open(Settings.sale().hold(LONG_HOLD), 20);
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 9; i++) {
      ids.add(granted(either(i).claim(phone(i % 3 == 0 ? "ann" : "bob", "k" + (9 - i)))).id());
    }
    granted(a.confirm(ids.get(3)));
    cancelled(a.cancel(ids.get(4)));
    Query ann = Query.all().withUser("ann");
    assertThat(claimIds(Query.all())).isEqualTo(ids);
    assertThat(claimIds(ann)).containsExactly(ids.get(0), ids.get(3), ids.get(6));
    assertThat(claimIds(ann.withKey("k6"))).containsExactly(ids.get(3));
    assertThat(claimIds(ann.withKey("K6"))).isEmpty();
    assertThat(claimIds(ann.withState(ClaimState.HELD))).containsExactly(ids.get(0), ids.get(6));
    assertThat(claimIds(Query.all().withState(ClaimState.CANCELLED))).containsExactly(ids.get(4));
    assertThat(claimIds(Query.all().withUser("nobody"))).isEmpty();
  }

  @Test
  void aBadQueryIsRefused() {
    open(1);
    fails(INVALID, () -> a.claims(Query.all().withAfter("not a cursor")));
    fails(INVALID, () -> nodeA.campaign(id).history(Query.all().withAfter("not a cursor")));
    fails(INVALID, () -> a.events(-1, 10));
    fails(INVALID, () -> a.events(0, 0));
    fails(INVALID, () -> a.events(0, 1_001));
  }

  @Test
  void readersDuringACrowdSeeNoGapNoDuplicateAndBalancedBooks() {
    open(Settings.sale().hold(LONG_HOLD).userLimit(1), 3_000);
    List<Event> followed = new CopyOnWriteArrayList<>();
    Repeating.during(
        () -> {
          for (int wave = 0; wave < 10; wave++) Crowd.buyers("w" + wave, 200, "phone", a, b);
        },
        1,
        () -> {
          followed.addAll(b.events(followed.size(), 1_000));
          assertThat(a.audit().violations()).isEmpty();
          assertThat(everyPage(b::claims, Query.all().withLimit(500)))
              .extracting(Claim::id)
              .doesNotHaveDuplicates();
        });
    assertThat(followed.stream().map(Event::seq).toList())
        .isEqualTo(LongStream.rangeClosed(1, followed.size()).boxed().toList());
    assertThat(a.claims(Query.all()).items()).hasSize(100);
    assertThat(feed(a)).hasSize((int) a.get().version());
  }

  @Test
  void campaignsAreListedByIdAndSearchedByIdOrName() {
    for (String suffix : List.of("-b", "-B", "-a", "_1", ".2")) {
      String name = suffix.equals("-a") ? id + " Größe 100%" : null;
      nodeA.create(
          "list-" + id + suffix, Settings.sale().name(name).build(), List.of(ItemSpec.of("x", 3)));
    }
    String prefix = "list-" + id;
    assertThat(found(prefix.toUpperCase(Locale.ROOT)))
        .containsExactly(prefix + "-B", prefix + "-a", prefix + "-b", prefix + ".2", prefix + "_1");
    assertThat(found(id + " GRÖßE 100%")).containsExactly(prefix + "-a");
    assertThat(found(prefix + "_")).containsExactly(prefix + "_1");
    assertThat(found(prefix + "%")).isEmpty();
    List<Campaign> all = everyPage(nodeB::campaigns, Query.all().withLimit(20));
    assertThat(all.stream().map(Campaign::id).toList()).isSorted().doesNotHaveDuplicates();
    assertThat(all)
        .filteredOn(c -> c.id().startsWith(prefix))
        .hasSize(5)
        .allMatch(c -> c.items().get(0).stock() == 3);
  }

  @Test
  void theFeedHoldsEveryChangeAsItLeftTheRecord() {
    Note note = Note.because("盘点\nline two 😀").by("运营 Ann").as(Role.ADMIN);
    open(Settings.sale().name("first").hold(LONG_HOLD), 10);
    long start = a.get().version();
    Claim claim = granted(a.claim(phone("ann").withQuantity(2).withRole(Role.ADMIN)));
    b.confirm(ConfirmRequest.of(claim.id()).withNote(note));
    a.adjust(AdjustmentRequest.delta("phone", 5, "k").withNote(note));
    b.cancel(CancelRequest.of(claim.id()).withRefund(true).withNote(note));
    a.edit(old -> old.toBuilder().name("second").build(), note);
    b.addItems(List.of(ItemSpec.of("case", 1)), note);
    a.editItem("case", spec -> spec.withName("Case"), note);
    b.pause(note);
    a.resume(note);
    b.end(note);

    List<Event> events = b.events(start, 100);
    assertThat(events)
        .extracting(ListCases::describe)
        .containsExactly(
            "claim.held HELD confirmed=false cancelled=false",
            "claim.confirmed CONFIRMED confirmed=true cancelled=false",
            "item.adjusted 5 stock=15 sold=2",
            "claim.refunded CANCELLED confirmed=true cancelled=true",
            "campaign.edited second OPEN",
            "item.added case null",
            "item.edited case Case",
            "campaign.paused second PAUSED",
            "campaign.resumed second OPEN",
            "campaign.ended second ENDED");
    assertThat(events.get(0).data()).usingRecursiveComparison().isEqualTo(claim);
    assertThat(events.get(0).note().role()).isEqualTo(Role.ADMIN);
    assertThat(events.subList(1, 10))
        .extracting(
            Event::campaign, e -> e.note().role(), e -> e.note().actor(), e -> e.note().reason())
        .containsOnly(tuple(id, Role.ADMIN, note.actor(), note.reason()));
    assertThat(events.stream().map(Event::at).toList()).isSorted();
    Event created = feed(a).get(0);
    assertThat(describe(created)).isEqualTo("campaign.created first OPEN");
    assertThat(((Campaign) created.data()).items())
        .singleElement()
        .satisfies(phone -> assertCounts(phone, 10, 0, 0));
    assertThat(a.events(start + 3, 2)).extracting(Event::seq).containsExactly(start + 4, start + 5);
    assertThat(a.events(start + 10, 100)).isEmpty();
  }

  @Test
  void aLateConfirmLeavesTheEarlierEventsAsTheyWere() {
    open(Settings.sale().hold(SHORT_HOLD), 1);
    long start = a.get().version();
    Claim claim = granted(buy("ann"));
    Await.pass(claim.expiresAt());
    granted(a.confirm(ConfirmRequest.of(claim.id()).withIfAvailable(true)));
    assertThat(b.events(start, 10))
        .extracting(ListCases::describe)
        .containsExactly(
            "claim.held HELD confirmed=false cancelled=false",
            "claim.expired EXPIRED confirmed=false cancelled=false",
            "claim.confirmed_late CONFIRMED confirmed=true cancelled=false");
  }

  @Test
  void refusalsAndRepeatsAreNoEvents() {
    open(1);
    granted(buy("ann"));
    long version = a.get().version();
    repeated(buy("ann"));
    refused(SOLD_OUT, a.claim(phone("ann", "2")));
    fails(BELOW_COMMITTED, () -> a.adjust(AdjustmentRequest.delta("phone", -1, "k")));
    assertThat(b.get().version()).isEqualTo(version);
  }

  @Test
  void theHistoryIsWhatOperatorsDidNewestFirst() {
    open(100);
    Crowd.buyers("u", 30, "phone", a);
    a.pause(NONE);
    a.adjust(AdjustmentRequest.delta("phone", 5, "k"));
    a.resume(NONE);
    Crowd.buyers("v", 30, "phone", a);
    assertThat(everyPage(nodeB.campaign(id)::history, Query.all().withLimit(2)))
        .extracting(Event::type)
        .containsExactly(
            "campaign.resumed", "item.adjusted", "campaign.paused", "campaign.created");
  }

  @Test
  void trafficCountsWhatThisNodeAnswered() {
    open(2);
    granted(buy("ann"));
    Traffic before = nodeA.campaign(id).traffic();
    granted(buy("bob"));
    repeated(buy("bob"));
    refused(SOLD_OUT, buy("cy"));
    refused(SOLD_OUT, b.claim(phone("di")));
    Traffic since = nodeA.campaign(id).traffic().since(before);
    assertThat(since.outcomes())
        .contains(entry("granted", 1L), entry("repeated", 1L), entry("sold_out", 1L));
    assertThat(since.byView() + since.byGate() + since.byLedger()).isEqualTo(3);
    assertThat(since.latency(0.99)).isPositive().isGreaterThanOrEqualTo(since.latency(0.5));
  }

  private List<String> claimIds(Query query) {
    return everyPage(b::claims, query.withLimit(2)).stream().map(Claim::id).toList();
  }

  private List<String> found(String text) {
    return everyPage(query -> nodeB.campaigns(text, query), Query.all().withLimit(2)).stream()
        .map(Campaign::id)
        .toList();
  }

  private static String describe(Event event) {
    Object data = event.data();
    String text;
    if (data instanceof Claim claim) {
      text =
          "%s confirmed=%s cancelled=%s"
              .formatted(claim.state(), claim.confirmedAt() != null, claim.cancelledAt() != null);
    } else if (data instanceof Adjustment change) {
      text = change.delta() + " stock=" + change.item().stock() + " sold=" + change.item().sold();
    } else if (data instanceof Item item) {
      text = item.id() + " " + item.spec().name();
    } else {
      text = ((Campaign) data).settings().name() + " " + ((Campaign) data).state();
    }
    return event.type() + " " + text;
  }
}
