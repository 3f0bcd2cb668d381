package dev.doorbuster.bench.scenario;

import dev.doorbuster.bench.stage.Stage;
import java.util.List;
import java.util.Optional;

/**
 * One question that {@code bench/run} can answer.
 *
 * @param seconds of each contender in each round, unless the command line says otherwise
 */
public record Scenario(String name, String title, double seconds, Body body) {
  /** Every scenario, in the order of the performance page. */
  public static List<Scenario> all() {
    return List.of(
        new Scenario(
            "servlet", "Paid orders, from 200 and from 16 blocking threads", 2, Servlet::run),
        new Scenario("checkout", "Paid orders: a hold, then its confirmation", 2, Checkout::run),
        new Scenario("opening", "A sale's first two seconds, over HTTP", 2, Opening::run),
        new Scenario("event", "Paid baskets, from 10,000 items", 2, SalesEvent::run),
        new Scenario("grants", "One hot item, every buyer granted", 2, Grants::crowd),
        new Scenario("lone", "One request at a time", 4, Grants::lone),
        new Scenario("soldout", "The crowd after sell-out", 3, SoldOut::run),
        new Scenario("http-soldout", "The crowd after sell-out, over HTTP", 3, Http::soldOut),
        new Scenario("http-grants", "One hot item, over HTTP", 3, Http::grants),
        new Scenario("room", "Visits to a waiting room of 1,000,000, over HTTP", 3, Rooms::run),
        new Scenario("rush", "1,000,000 buyers for 10,000 units", 3, Rush::run),
        new Scenario("fleet", "100,000 buyers for 100 units, on 20 engines", 3, Fleet::run),
        new Scenario("growth", "A large ledger, many items, campaigns and nodes", 2, Growth::run),
        new Scenario("sharded", "Grants over 8 campaigns, on two servers", 2, Sharded::run),
        new Scenario("draws", "Prize draws", 2, Draws::run),
        new Scenario("raffle", "A raffle of 1,000,000 entries", 1, Raffles::run),
        new Scenario("limiter", "Rate limits on 10,000 keys", 1.5, Throttles::manyKeys),
        new Scenario(
            "limiter-zipf",
            "Rate limits on 100,000 keys, the busiest over their limit",
            1.5,
            Throttles::zipf),
        new Scenario("limiter-hot", "A rate limit on one key", 3, Throttles::oneKey),
        new Scenario("limiter-memory", "Memory for each rate-limited key", 1, LimiterMemory::run));
  }

  public static Optional<Scenario> named(String name) {
    return all().stream().filter(scenario -> scenario.name.equals(name)).findFirst();
  }

  /** Sets the contenders up, runs their contest, and states the targets in the report. */
  @FunctionalInterface
  public interface Body {
    void run(Stage stage) throws Exception;
  }
}
