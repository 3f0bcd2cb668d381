package dev.doorbuster.acceptance;

import static dev.doorbuster.Code.RATE_LIMITED;
import static dev.doorbuster.rig.Answers.cancelled;
import static dev.doorbuster.rig.Answers.granted;
import static dev.doorbuster.rig.Answers.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.Claim;
import dev.doorbuster.ClaimResult;
import dev.doorbuster.DrawRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Lottery;
import dev.doorbuster.Refused;
import dev.doorbuster.Sale;
import dev.doorbuster.Settings;
import dev.doorbuster.limit.Algorithm;
import dev.doorbuster.limit.Rule;
import dev.doorbuster.rig.Await;
import dev.doorbuster.rig.Crowd;
import dev.doorbuster.rig.Rig;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A campaign's rate limit for each user. */
abstract class RateCases extends Cases {
  private static final Duration HOUR = Duration.ofHours(1);

  RateCases(Rig rig) {
    super(rig);
  }

  @Test
  void theSixthCallIsRefusedAndTakesNothing() {
    open(fivePer(HOUR), 100);
    for (int i = 0; i < 5; i++) granted(a.claim(phone("ann", "k" + i)));
    Refused sixth = refused(RATE_LIMITED, a.claim(phone("ann", "k5")));
    assertThat(sixth.retryAfter()).isBetween(HOUR.minusMinutes(5), HOUR);
    granted(buy("Ann"));
    assertPhones(94, 0, 6);
  }

  @Test
  void theWindowReopensASecondAfterItsFirstCallHoweverHardTheUserTries() {
    open(fivePer(Duration.ofSeconds(1)), 100);
    Instant earliest = Instant.now().plusMillis(995);
    granted(a.claim(phone("ann", "first")));
    Instant latest = Instant.now().plusMillis(1_005);
    for (int grants = 1, call = 0; grants < 6; call++) {
      Instant sent = Instant.now();
      ClaimResult result = a.claim(phone("ann", "k" + call));
      if (result instanceof Granted) {
        grants++;
      } else {
        refused(RATE_LIMITED, result);
        assertThat(sent).as("a call that was limited").isBefore(latest);
        Await.sleep(2);
      }
    }
    assertThat(Instant.now()).as("the sixth grant").isAfter(earliest);
  }

  @Test
  void nodesShareTheLimitThroughRedisAndOtherwiseCountAlone() {
    open(fivePer(HOUR), 100);
    int allowed = rig.hasRedis() ? 5 : 10;
    assertThat(Crowd.of(40, i -> either(i).claimAsync(phone("ann", "k" + i))).outcomes())
        .isEqualTo(Map.of("granted", allowed, "rate_limited", 40 - allowed));
  }

  @Test
  void eachCampaignCountsForItself() {
    open(fivePer(HOUR), 100);
    Sale other = rig.sale(id + "-other", fivePer(HOUR), 100);
    assertThat(Crowd.of(6, i -> a.claimAsync(phone("ann", "k" + i))).claims()).hasSize(5);
    granted(other.claim(phone("ann")));
  }

  @Test
  void aLimitCanBeSetAndLiftedDuringTheSale() {
    open(100);
    granted(buy("ann"));
    a.edit(
        old -> old.toBuilder().rateLimit(Rule.of(Algorithm.TOKEN_BUCKET, 1, HOUR)).build(), NONE);
    granted(a.claim(phone("ann", "2")));
    refused(RATE_LIMITED, a.claim(phone("ann", "3")));
    a.edit(old -> old.toBuilder().rateLimit(null).build(), NONE);
    granted(a.claim(phone("ann", "3")));
  }

  @Test
  void aLimitedDrawSpendsNoChance() {
    open(
        Settings.draw().chancesTotal(9).rateLimit(Rule.of(Algorithm.SLIDING_LOG, 2, HOUR)),
        ItemSpec.of("phone", 9).withProbability(BigDecimal.ONE));
    Lottery wheel = nodeA.lottery(id);
    assertThat(Crowd.of(5, i -> wheel.drawAsync(DrawRequest.of("ann", "k" + i))).outcomes())
        .isEqualTo(Map.of("drawn", 2, "rate_limited", 3));
    assertThat(wheel.chances("ann").left()).isEqualTo(7);
  }

  @Test
  void aLimitedUserCanStillConfirmAndCancel() {
    open(fivePer(HOUR).hold(LONG_HOLD), 100);
    List<Claim> claims = Crowd.of(9, i -> a.claimAsync(phone("ann", "k" + i))).claims();
    granted(a.confirm(claims.get(0).id()));
    cancelled(a.cancel(claims.get(1).id()));
    assertPhones(96, 3, 1);
  }

  private static Settings.Builder fivePer(Duration window) {
    return Settings.sale().rateLimit(Rule.of(Algorithm.FIXED_WINDOW, 5, window));
  }
}
