package dev.doorbuster.bench.scenario;

import dev.doorbuster.LocalCampaign;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Checks;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Pace;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.Recipe;
import dev.doorbuster.bench.peer.StockScript;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** More buyers than units, each asking once. A trial lasts until the last one has an answer. */
record Crowd(int buyers, int units, int inFlight) {
  /** Returns a trial of a sale, as reached through one or more engines. */
  Trial at(List<Sale> doors) {
    Supplier<Sale> anyDoor = () -> doors.get(ThreadLocalRandom.current().nextInt(doors.size()));
    return trial(
            () -> anyDoor.get().claimAsync(Shop.newBuyer()),
            Shop::isNewGrant,
            Shop::isSoldOut,
            () -> Shop.audited(doors.get(0)))
        .counting(
            "reachedLedger",
            () ->
                doors.stream()
                    .mapToLong(door -> ((LocalCampaign) door).traffic().byLedger())
                    .sum());
  }

  Trial at(Recipe.Sale sale) {
    return trial(
        sale::buyAsync,
        code -> code == StockScript.WON,
        code -> code == StockScript.SOLD_OUT,
        sale::closeAndAudit);
  }

  private <T> Trial trial(
      Supplier<CompletionStage<T>> buy, Predicate<T> won, Predicate<T> lost, LongSupplier sold) {
    LongAdder winners = new LongAdder();
    Load load =
        Load.async(
            inFlight,
            buy,
            answer -> {
              if (won.test(answer)) {
                winners.increment();
                return true;
              }
              return lost.test(answer);
            });
    Pace everyone = Shop.untilDone(buyers);
    return Trial.of(pace -> load.run(everyone))
        .checked(
            sample -> {
              Checks.equal("buyers answered", sample.expected() + sample.unexpected(), buyers);
              Checks.equal("units sold", sold.getAsLong(), units);
              Checks.between("winners", winners.sum(), units - sample.unexpected(), units);
            });
  }
}
