package dev.doorbuster.acceptance;

import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.drawn;
import static dev.doorbuster.rig.Answers.fails;
import static dev.doorbuster.rig.Answers.feed;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static dev.doorbuster.rig.Answers.repeated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.doorbuster.Campaign;
import dev.doorbuster.CancelRequest;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Draw;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Entry;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.ImportCounts;
import dev.doorbuster.ImportedClaim;
import dev.doorbuster.Item;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Limit;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import dev.doorbuster.Release;
import dev.doorbuster.Settings;
import dev.doorbuster.UserRecords;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What a whole event needs of one campaign: shared limits, sessions, imports and a long catalogue.
 */
abstract class EventCases extends Cases {
  EventCases(Rig rig) {
    super(rig);
  }

  private static ClaimRequest on(String device, String user) {
    return phone(user).withIdentities(Map.of("device", device, "unused", "x"));
  }

  @Test
  void aLimitOnATagSpansItsItems() {
    open(
        Settings.sale().limits(List.of(Limit.of("one-phone", 1).withTag("phone"))),
        ItemSpec.of("phone", 9).withTags(List.of("phone")),
        ItemSpec.of("evening", 9).withTags(List.of("phone")),
        ItemSpec.of("case", 9));
    Claim first = granted(buy("ann"));

    assertThat(refused(Code.USER_LIMIT, b.claim(ClaimRequest.of("ann", "evening", "k2"))).limit())
        .isEqualTo("one-phone");
    granted(b.claim(ClaimRequest.of("ann", "case", "k3")));
    cancelled(a.cancel(CancelRequest.of(first.id()).withRefund(true)));
    granted(b.claim(ClaimRequest.of("ann", "evening", "k2")));
    fails(Code.IN_USE, () -> a.editItem("phone", item -> item.withTags(List.of()), NONE));
  }

  @Test
  void aDeviceIsCountedOverItsUsersAndNeverStoredOrShown() {
    open(
        Settings.sale().limits(List.of(Limit.of("device", 2).withPer("device").withRefill(false))),
        9);
    Claim first = granted(a.claim(on("secret-device", "ann")));
    granted(b.claim(on("secret-device", "bob")));
    cancelled(a.cancel(CancelRequest.of(first.id()).withRefund(true)));

    assertThat(refused(Code.USER_LIMIT, a.claim(on("secret-device", "cy"))).detail())
        .doesNotContain("secret");
    granted(a.claim(on("other", "cy")));
    repeated(a.claim(phone("bob")));
    assertThat(fails(Code.INVALID, () -> buy("dan")).field()).isEqualTo("identities.device");
    assertThat(
            rig.database()
                .queryLong(
                    "SELECT COUNT(*) FROM doorbuster_claim WHERE identities LIKE '%secret%' OR identities LIKE '%unused%'"))
        .isZero();
  }

  @Test
  void aLimitThatIsAddedLaterCountsFromThenOn() {
    open(9);
    Claim early = granted(buy("ann"));
    a.edit(settings -> settings.toBuilder().limits(List.of(Limit.of("one", 1))).build(), NONE);
    granted(b.claim(phone("ann", "k2")));

    cancelled(b.cancel(CancelRequest.of(early.id()).withRefund(true)));

    refused(Code.USER_LIMIT, a.claim(phone("ann", "k3")));
    fails(
        Code.INVALID,
        () ->
            a.edit(
                settings ->
                    settings.toBuilder()
                        .limits(List.of(Limit.of("one", 1).withDaily(true)))
                        .build(),
                NONE));
    a.edit(settings -> settings.toBuilder().limits(List.of(Limit.of("one", 2))).build(), NONE);
    granted(b.claim(phone("ann", "k3")));
    assertThat(
            ((Settings) nodeB.campaign(id).history(Query.all()).items().get(0).before()).limits())
        .containsExactly(Limit.of("one", 1));
  }

  @Test
  void theAuditFindsAWrongCounter() {
    open(Settings.sale().limits(List.of(Limit.of("two", 2))), 9);
    granted(buy("ann"));
    granted(buy("bob"));
    skipAudit();

    rig.database()
        .execute(
            "UPDATE doorbuster_counter SET units = CASE WHEN holder = 'ann' THEN 2 ELSE 0 END WHERE "
                + rig.rows(id));

    assertThat(b.audit().violations()).singleElement().asString().contains("\"two\"");
  }

  @Test
  void anItemOpensAtItsStartAndItsUnitsComeAtTheirPace() {
    open(0);
    Instant start = a.availability().now().plusMillis(700);
    a.addItems(
        List.of(
            ItemSpec.of("late", 3)
                .withStartsAt(start)
                .withRelease(Release.of(start, Duration.ofHours(4), 1))),
        NONE);
    ClaimRequest request = ClaimRequest.of("ann", "late", "k");

    Await.until(
        "it is granted",
        () -> {
          ClaimResult result = b.claim(request);
          assertThat(result instanceof Refused no ? no.code() + " " + no.item() : "granted")
              .isIn("NOT_STARTED late", "granted");
          return result instanceof Granted;
        });

    assertThat(repeated(a.claim(request)).createdAt()).isAfterOrEqualTo(start);
    assertThat(refused(Code.SOLD_OUT, b.claim(ClaimRequest.of("bob", "late", "k"))).nextReleaseAt())
        .isEqualTo(start.plus(Duration.ofHours(4)));
    assertThat(b.availability().item("late").orElseThrow())
        .extracting(Item::available, Item::unreleased)
        .containsExactly(0L, 2L);
  }

  @Test
  void anImportPassesLimitsButNeverStockAndCanBeSentAgain() {
    open(
        Settings.sale().userLimit(1).limits(List.of(Limit.of("one", 1))),
        ItemSpec.of("phone", 1300),
        ItemSpec.of("case", 1));
    a.pause(NONE);
    List<ImportedClaim> rows =
        new ArrayList<>(
            List.of(
                ImportedClaim.of(1, "ann", "phone", "order", 3),
                ImportedClaim.of(2, "ann", "case", "order", 1)));
    IntStream.range(3, 1200).forEach(i -> rows.add(ImportedClaim.of(i, "u" + i, "phone", "k", 1)));
    List<ImportedClaim> bad = new ArrayList<>(rows);
    bad.addAll(
        List.of(
            ImportedClaim.of(1200, "bob", "case", "k", 1),
            ImportedClaim.of(1201, "bob", "tablet", "k", 1),
            ImportedClaim.of(1202, "ann", "phone", "order", 2)));

    assertThat(fails(Code.INVALID, () -> a.importClaims(bad, NONE)))
        .hasMessageContainingAll("row 1200", "row 1201", "row 1202");
    assertThat(a.checkClaims(rows).imported()).isEqualTo(1199);
    assertPhones(1300, 0, 0);
    a.importClaims(rows.subList(0, 1), NONE);
    assertThat(b.importClaims(rows, NONE))
        .extracting(ImportCounts::imported, ImportCounts::skipped)
        .containsExactly(1198L, 1L);
    assertThat(a.importClaims(rows, NONE).imported()).isZero();

    assertPhones(100, 0, 1200);
    assertThat(types(b).stream().skip(2))
        .filteredOn(type -> !type.equals("import.made"))
        .hasSize(1199)
        .containsOnly("claim.imported");
    a.resume(NONE);
    refused(Code.USER_LIMIT, b.claim(phone("u7", "new")));
    assertThat(b.audit().unchecked()).singleElement().asString().contains("imported");
  }

  @Test
  void importedClaimsKeepTheirStatesAndTimes() {
    open(9);
    Instant then = Instant.parse("2020-01-01T00:00:00Z");
    Instant ahead = Instant.parse("2999-01-01T00:00:00Z");
    List<ImportedClaim> rows =
        List.of(
            new ImportedClaim(1, "a", "phone", "k", 3, ClaimState.CONFIRMED, 1, "ref", then, null),
            new ImportedClaim(2, "b", "phone", "k", 1, ClaimState.HELD, 0, null, then, ahead),
            new ImportedClaim(3, "c", "phone", "k", 1, ClaimState.HELD, 0, null, then, then),
            new ImportedClaim(4, "d", "phone", "k", 2, ClaimState.CANCELLED, 2, null, then, null),
            new ImportedClaim(5, "e", "phone", "k", 2, ClaimState.CANCELLED, 0, null, then, null));

    a.importClaims(rows, NONE);

    List<Claim> claims = b.claims(Query.all()).items();
    assertThat(claims)
        .extracting(Claim::state, Claim::refunded)
        .containsExactly(
            tuple(ClaimState.CONFIRMED, 1),
            tuple(ClaimState.HELD, 0),
            tuple(ClaimState.EXPIRED, 0),
            tuple(ClaimState.CANCELLED, 2),
            tuple(ClaimState.CANCELLED, 0));
    assertThat(claims).extracting(Claim::createdAt).containsOnly(then);
    granted(b.confirm(claims.get(1).id()));
    assertThat(b.events(1, 5))
        .allMatch(event -> event.at().isAfter(then))
        .extracting(Event::data)
        .isEqualTo(claims);
    assertThat(b.importClaims(rows, NONE).skipped()).isEqualTo(5);
    assertPhones(6, 0, 3);
  }

  @Test
  void onlyAnUnusedItemIsRemovedAndItsIdCanComeBack() {
    open(Settings.sale(), ItemSpec.of("phone", 1), ItemSpec.of("typo", 5));
    granted(buy("ann"));

    fails(Code.IN_USE, () -> a.removeItem("phone", NONE));
    a.removeItem("typo", NONE);

    fails(Code.NOT_FOUND, () -> b.claim(ClaimRequest.of("bob", "typo", "k")));
    assertThat(b.get().items()).extracting(Item::id).containsExactly("phone");
    b.addItems(List.of(ItemSpec.of("typo", 2)), NONE);
    granted(b.claim(ClaimRequest.of("bob", "typo", "k")));
    assertThat(types(a)).contains("item.removed");
  }

  @Test
  void aLargeCampaignsEventsShowItsItemsAsTheyStoodWithoutStoringThem() {
    open(
        Settings.sale(),
        IntStream.range(0, 300).mapToObj(i -> ItemSpec.of("i" + i, 5)).toArray(ItemSpec[]::new));
    List<List<Item>> expected = new ArrayList<>(List.of(List.copyOf(a.get().items())));
    for (int round = 0; round < 3; round++) {
      granted(either(round).claim(ClaimRequest.of("u" + round, "i7", "k")));
      granted(either(round + 1).claim(ClaimRequest.of("v" + round, "i" + (200 + round), "k")));
      expected.add(List.copyOf(a.pause(NONE).items()));
      a.removeItem("i" + (100 + round), NONE);
      b.addItems(List.of(ItemSpec.of("new" + round, 1)), NONE);
      expected.add(List.copyOf(b.resume(NONE).items()));
      // The other node may refuse for up to a second, unless it is made to look.
      a.resume(NONE);
    }
    granted(a.claim(ClaimRequest.of("last", "new0", "k")));

    assertThat(
            feed(b).stream()
                .filter(event -> event.type().startsWith("campaign."))
                .map(event -> ((Campaign) event.data()).items())
                .toList())
        .isEqualTo(expected);
    assertThat(
            rig.database()
                .queryLong("SELECT MAX(LENGTH(data)) FROM doorbuster_change WHERE " + rig.rows(id)))
        .isLessThan(1000);
  }

  @Test
  void aUserIsFoundInEveryCampaignAPageAtATime() {
    String user = "user-of-" + id;
    open(Settings.sale().hold(LONG_HOLD).waitlist(true), 2);
    granted(a.claim(phone(user, "k1")));
    granted(a.claim(phone(user, "k2")));
    a.enter(phone(user, "k3"));
    nodeA.create(id + "-wheel", Settings.draw().build(), List.of());
    drawn(nodeA.lottery(id + "-wheel").draw(DrawRequest.of(user, "k")));

    UserRecords first = nodeB.user(user, Query.all().withLimit(2));
    UserRecords second = nodeB.user(user, Query.all().withAfter(first.next()));

    assertThat(first.claims()).extracting(Claim::key).containsExactly("k1", "k2");
    assertThat(second.claims()).isEmpty();
    assertThat(second.entries()).extracting(Entry::key).containsExactly("k3");
    assertThat(second.draws()).extracting(Draw::campaign).containsExactly(id + "-wheel");
    assertThat(second.next()).isNull();
    assertThat(nodeB.user(user, Query.all().withCampaigns(List.of(id))).draws()).isEmpty();
  }

  @Test
  void aCampaignIsDeletedOnceItWasKeptLongEnoughAndNoHoldNeedsIt() {
    open(Settings.sale().hold(LONG_HOLD).keepFor(Duration.ofMillis(1)), 1);
    skipAudit();
    Claim held = granted(buy("ann"));
    a.end(NONE);
    Await.until(
        "a deletion was put off",
        () ->
            rig.database()
                    .queryLong(
                        "SELECT due_at - changed_at FROM doorbuster_campaign WHERE " + rig.rows(id))
                >= 1000);

    granted(b.confirm(held.id()));

    Await.until("it is erased", () -> rig.rowsOf(id) == 0);
    fails(Code.GONE, b::get);
  }

  @Test
  void aDifferentCreationIsToldWhatDiffers() {
    open(Settings.sale().userLimit(1), 1);

    assertThat(
            fails(
                Code.ALREADY_EXISTS,
                () ->
                    nodeB.create(
                        id,
                        Settings.sale().userLimit(2).build(),
                        List.of(ItemSpec.of("phone", 1)))))
        .hasMessageContaining("userLimit");
    assertThat(
            fails(
                Code.ALREADY_EXISTS,
                () ->
                    nodeB.create(
                        id,
                        Settings.sale().userLimit(1).build(),
                        List.of(ItemSpec.of("phone", 2)))))
        .hasMessageContaining("items[0].stock");
  }
}
