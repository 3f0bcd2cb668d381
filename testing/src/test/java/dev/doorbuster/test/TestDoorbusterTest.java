package dev.doorbuster.test;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.CampaignState;
import dev.doorbuster.Claim;
import dev.doorbuster.ClaimRequest;
import dev.doorbuster.ClaimState;
import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Drawn;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Note;
import dev.doorbuster.Query;
import dev.doorbuster.Raffle;
import dev.doorbuster.Refused;
import dev.doorbuster.Release;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Limiter;
import dev.doorbuster.limit.Policy;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.testkit.ManualPage;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TestDoorbusterTest {
  private static final Instant NOON = Instant.parse("2020-06-18T12:00:00Z");

  private final TestDoorbuster test = TestDoorbuster.startAt(NOON);
  private final Doorbuster doorbuster = test.doorbuster();
  private final Sale sale = doorbuster.sale("s");

  @AfterEach
  void stop() {
    test.close();
  }

  @Test
  void oneAdvanceRunsDownTheLineAndItsEventsAreHandled() {
    List<String> heard = new CopyOnWriteArrayList<>();
    doorbuster.subscribe("mail", events -> events.forEach(event -> heard.add(event.type())));
    open(Settings.sale().hold(ofMinutes(10)).waitlist(true), ItemSpec.of("mug", 1));
    sale.claim(mug("ann"));
    List.of("bo", "cy", "di").forEach(user -> sale.enter(mug(user)));

    test.advance(ofMinutes(25));

    assertThat(heard).filteredOn("claim.expired"::equals).hasSize(2);
    List<Claim> claims = sale.claims(Query.all()).items();
    assertThat(claims)
        .map(Claim::state)
        .containsExactly(ClaimState.EXPIRED, ClaimState.EXPIRED, ClaimState.HELD);
    assertThat(claims.get(2).createdAt()).isBetween(at(20), at(23));
    assertThat(test.now()).isBetween(at(25), at(28));
    assertThat(sale.audit().balanced()).isTrue();
  }

  @Test
  void aSaleStartsReleasesEndsAndIsDeleted() {
    open(
        Settings.sale().startsAt(at(60)).endsAt(at(600)).keepFor(ofDays(30)),
        ItemSpec.of("mug", 2).withRelease(Release.of(at(60), ofHours(1), 1)));
    assertThat(((Refused) sale.claim(mug("ann"))).code()).isEqualTo(Code.NOT_STARTED);
    test.advance(ofHours(1));
    assertThat(sale.claim(mug("ann"))).isInstanceOf(Granted.class);
    assertThat(((Refused) sale.claim(mug("bo"))).code()).isEqualTo(Code.SOLD_OUT);
    test.advance(ofHours(1));
    assertThat(sale.claim(mug("bo"))).isInstanceOf(Granted.class);
    test.advance(ofDays(29));
    assertThat(sale.availability().state()).isEqualTo(CampaignState.ENDED);
    test.advance(ofDays(2));
    assertThatThrownBy(sale::get).hasFieldOrPropertyWithValue("code", Code.GONE);
  }

  @Test
  void aRaffleClosesAndADayBringsANewChance() {
    open(
        Settings.sale().hold(ofHours(1)).raffle(new Raffle(at(60), "dice")), ItemSpec.of("mug", 1));
    sale.enter(mug("ann"));
    doorbuster.create(
        "wheel",
        Settings.draw().chancesPerDay(1).timeZone(ZoneId.of("Asia/Shanghai")).build(),
        List.of(ItemSpec.of("mug", 1).withProbability(BigDecimal.ONE)));
    doorbuster.lottery("wheel").draw(DrawRequest.of("ann", "1"));

    test.advance(ofHours(3));
    sale.drawRaffle("4", Note.none());
    test.advance(Duration.ZERO);
    assertThat(sale.claims(Query.all()).items()).hasSize(1);
    DrawRequest again = DrawRequest.of("ann", "2");
    assertThat(doorbuster.lottery("wheel").draw(again)).isInstanceOf(Refused.class);
    test.advance(ofHours(1));
    assertThat(doorbuster.lottery("wheel").draw(again)).isInstanceOf(Drawn.class);
  }

  @Test
  void rateLimitsAndKeysFollowTheClock() {
    Rule hourly = Rule.of(Algorithm.SLIDING_LOG, 1, ofHours(1));
    doorbuster.limits().put(Policy.of("login", hourly));
    Limiter login = doorbuster.limits().limiter("login");
    open(Settings.sale().rateLimit(hourly), ItemSpec.of("mug", 1));
    KeySpec spec = KeySpec.of("k", KeyRole.APP).withExpiry(at(45));
    String secret = doorbuster.keys().create(spec, Note.none()).secret();
    login.acquire("ann");
    sale.claim(mug("ann"));

    test.advance(ofMinutes(30));
    assertThat(login.acquire("ann").allowed()).isFalse();
    assertThat(((Refused) sale.claim(mug("ann"))).code()).isEqualTo(Code.RATE_LIMITED);
    assertThat(doorbuster.keys().authenticate(secret)).isPresent();
    test.advance(ofMinutes(31));
    assertThat(login.acquire("ann").allowed()).isTrue();
    assertThat(sale.claim(mug("ann"))).isInstanceOf(Granted.class);
    assertThat(doorbuster.keys().authenticate(secret)).isEmpty();
  }

  @Test
  void aHandlerThatThrowsDoesNotHoldTheClock() {
    doorbuster.subscribe(
        "broken",
        events -> {
          throw new IllegalStateException("as intended");
        });
    open(Settings.sale().hold(ofMinutes(1)), ItemSpec.of("mug", 1));
    sale.claim(mug("ann"));
    test.advance(ofMinutes(1));
    assertThat(sale.availability().items().get(0).available()).isEqualTo(1);
  }

  @Test
  void timeThatCannotBeHadIsRefused() {
    for (Duration time : List.of(ofMinutes(-1), ofDays(100_000), Duration.ofSeconds(1L << 62))) {
      assertThatThrownBy(() -> test.advance(time)).hasMessageContaining("2200");
    }
    assertThatThrownBy(() -> TestDoorbuster.startAt(Instant.EPOCH)).hasMessageContaining("2000");
  }

  @Test
  @Tag("slow")
  void theManualsTestPasses() throws Exception {
    String imports =
        """
        import static org.junit.jupiter.api.Assertions.*;
        import dev.doorbuster.*;
        import dev.doorbuster.test.*;
        import java.time.*;
        import java.util.*;
        import org.junit.jupiter.api.Test;
        """;
    String sample = ManualPage.read("docs/testing.md").blocks("java").get(0);
    try (URLClassLoader compiled = ManualPage.compile(List.of(imports + sample))) {
      var type = compiled.loadClass("HoldTest");
      var constructor = type.getDeclaredConstructor();
      var method = type.getDeclaredMethod("anUnpaidMugGoesBackOnSale");
      constructor.setAccessible(true);
      method.setAccessible(true);
      method.invoke(constructor.newInstance());
    }
  }

  private void open(Settings.Builder settings, ItemSpec item) {
    doorbuster.create("s", settings.build(), List.of(item));
  }

  private static ClaimRequest mug(String user) {
    return ClaimRequest.of(user, "mug", "k");
  }

  private static Instant at(int minutes) {
    return NOON.plus(ofMinutes(minutes));
  }
}
