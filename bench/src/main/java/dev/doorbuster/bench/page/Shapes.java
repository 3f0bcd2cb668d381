package dev.doorbuster.bench.page;

import static dev.doorbuster.bench.page.Result.number;

import dev.doorbuster.bench.measure.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A table of what each shape of sale gets, against the best of its rivals in the same run. */
final class Shapes {
  private static final String RATE = Report.PER_SECOND;
  private static final String OURS = Result.OURS;
  private static final List<String> PEERS = List.of("recipe", "skip_locked");

  /** A row for each run of the scenario. One with words in Chinese is in the READMEs too. */
  private record Shape(
      String scenario,
      String figure,
      String ours,
      List<String> rivals,
      String english,
      String chinese) {}

  private static final List<Shape> ALL =
      List.of(
          new Shape(
              "checkout",
              RATE,
              OURS,
              PEERS,
              "Paid orders a second: hold, then confirm",
              "每秒完成支付的订单：先预占，再确认"),
          new Shape(
              "opening",
              RATE,
              "cold",
              List.of("warm"),
              "HTTP answers a second as a sale opens, on a new node",
              "新节点在开售头两秒每秒的 HTTP 应答"),
          new Shape("opening", "p99Millis", "cold", List.of("warm"), "Their p99, in ms", ""),
          new Shape(
              "event",
              RATE,
              OURS,
              List.of("sql"),
              "Paid baskets a second, from 10,000 items",
              "每秒完成支付的购物车，共一万种商品"),
          new Shape(
              "grants",
              RATE,
              OURS,
              PEERS,
              "Grants a second on one hot item, with no hold",
              "单个热点商品每秒成交，不预占"),
          new Shape("http-grants", RATE, OURS, List.of("empty"), "Grants a second over HTTP", ""),
          new Shape(
              "lone",
              Report.P50_MILLIS,
              OURS,
              PEERS,
              "One request alone, median in ms",
              "单个请求的延迟中位数（毫秒）"),
          new Shape(
              "rush",
              "seconds",
              OURS,
              PEERS,
              "Seconds to answer 1,000,000 buyers for 10,000 units",
              "一百万人抢一万件，全部答复所需秒数"),
          new Shape(
              "soldout", RATE, OURS, List.of("script"), "Refusals a second after sell-out", ""),
          new Shape(
              "http-soldout", RATE, OURS, List.of("empty"), "Refusals a second over HTTP", ""),
          new Shape(
              "growth",
              RATE,
              "many_campaigns",
              List.of("small"),
              "Grants a second over 1,000 campaigns",
              ""),
          new Shape(
              "sharded",
              RATE,
              "sharded",
              List.of("direct"),
              "Grants a second on two shards that share the cores",
              ""),
          new Shape("draws", RATE, OURS, List.of("grants"), "Draws a second", ""),
          new Shape(
              "draws",
              RATE,
              "full_wheel",
              List.of(OURS),
              "Draws a second on a wheel with every control",
              ""),
          new Shape("raffle", RATE, OURS, List.of("grants"), "Raffle entries a second", ""),
          new Shape(
              "raffle",
              "seconds",
              OURS,
              List.of(),
              "Seconds to rank 1,000,000 entries and serve 10,000",
              ""),
          new Shape(
              "limiter",
              RATE,
              "token_bucket",
              List.of("bucket4j"),
              "Token-bucket calls a second",
              "令牌桶每秒调用次数"),
          new Shape(
              "limiter",
              RATE,
              "fixed_window",
              List.of("script"),
              "Fixed-window calls a second",
              ""),
          new Shape(
              "limiter-zipf",
              RATE,
              "fixed_window",
              List.of("script"),
              "Fixed-window calls a second, with a few keys over their limit",
              ""));

  private Shapes() {}

  /** Returns every shape, and names the scenarios that have no figure. */
  static String all(List<Result> results) {
    List<String> missing =
        ALL.stream()
            .map(Shape::scenario)
            .distinct()
            .filter(
                name -> results.stream().noneMatch(result -> result.scenario().name().equals(name)))
            .map(name -> "`" + name + "`")
            .toList();
    return table(ALL, results, false)
        + "\n[Scenarios](#scenarios) and [Peers](#peers) say what each name stands for.\n"
        + (missing.isEmpty() ? "" : "Not measured: " + String.join(", ", missing) + ".\n");
  }

  /** Returns a README's rows, for the default database alone. */
  static String headline(List<Result> results, boolean chinese) {
    List<Result> shown =
        results.stream()
            .filter(result -> Set.of("", "MariaDB").contains(result.database()))
            .toList();
    String machines =
        shown.stream()
            .map(result -> result.setup("machine"))
            .distinct()
            .collect(Collectors.joining("; "));
    return table(ALL.stream().filter(shape -> !shape.chinese().isEmpty()).toList(), shown, chinese)
        + (chinese
            ? "\n测试机器：" + machines + "。`deployed` 表示增加 1 毫秒往返延迟和一个同步副本。\n"
            : "\nOn "
                + machines
                + ". `deployed` adds 1 ms of round trip and a synchronous replica.\n");
  }

  private static String table(List<Shape> shapes, List<Result> results, boolean chinese) {
    StringBuilder table =
        new StringBuilder(
            chinese
                ? "| | Doorbuster | 最好的对照 | 比值 | 场景与提交 |\n"
                : "| | Doorbuster | Best compared | Ratio | Run and commit |\n");
    table.append("|---|--:|--:|--:|---|\n");
    for (Shape shape : shapes) {
      for (Result result : results) {
        double ours = result.figure(shape.figure(), shape.ours());
        if (result.scenario().name().equals(shape.scenario()) && !Double.isNaN(ours)) {
          int best = shape.figure().equals(RATE) ? -1 : 1;
          String rival =
              shape.rivals().stream()
                  .filter(name -> !Double.isNaN(result.figure(shape.figure(), name)))
                  .min(
                      Comparator.comparingDouble(
                          name -> best * result.figure(shape.figure(), name)))
                  .orElse("");
          double theirs = result.figure(shape.figure(), rival);
          table.append(
              "| %s | %s | %s | %s | %s |\n"
                  .formatted(
                      chinese ? shape.chinese() : shape.english(),
                      number(ours),
                      rival.isEmpty() ? "" : number(theirs) + " (`" + rival + "`)",
                      theirs > 0 ? Result.digits(ours / theirs, 2) : "",
                      result.labelWithCommit()));
        }
      }
    }
    return table.toString();
  }
}
