package dev.doorbuster.bench.page;

import java.util.ArrayList;
import java.util.List;

/** The READMEs' table: a few rates in plain words, each beside the best safe alternative's. */
final class Headline {
  private static final List<String> PEERS = List.of("recipe", "skip_locked");

  private record Row(
      String run, String ours, List<String> rivals, String english, String chinese) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(
              "servlet",
              Result.OURS,
              PEERS,
              "Paid orders, from a web application's 200 threads",
              "完成支付的订单：Web 应用的 200 个线程"),
          new Row(
              "servlet",
              "doorbuster_16",
              List.of("recipe_16", "skip_locked_16"),
              "The same from 16 threads",
              "同上，16 个线程"),
          new Row(
              "servlet",
              "remote",
              PEERS,
              "The same from 200 threads, over HTTP to a Doorbuster server",
              "同上，200 个线程通过 HTTP 调用 Doorbuster 服务"),
          new Row(
              "checkout",
              Result.OURS,
              PEERS,
              "The same with thousands of asynchronous calls in flight",
              "同上，数千个异步调用同时在途"),
          new Row(
              "soldout", Result.OURS, List.of("script"), "Buyers told \"sold out\"", "答复“已售罄”"));

  private Headline() {}

  static String of(List<Result> results, boolean chinese) {
    StringBuilder table =
        new StringBuilder(
            chinese
                ? "| 每秒 | Doorbuster | 最快的安全方案 | 倍数 |\n"
                : "| A second | Doorbuster | Best safe alternative | Times as many |\n");
    table.append("|---|--:|--:|--:|\n");
    List<Result> shown = new ArrayList<>();
    for (Row row : ROWS) {
      for (Result result : results) {
        if (result.fileName().equals(row.run + "-mariadb.json") && result.rate(row.ours) > 0) {
          double ours = result.rate(row.ours);
          double best = row.rivals.stream().mapToDouble(result::rate).max().orElseThrow();
          table.append(
              "| %s | %s | %s | %s |\n"
                  .formatted(
                      chinese ? row.chinese : row.english,
                      Result.number(ours),
                      Result.number(best),
                      best > 0 ? Result.digits(ours / best, 2) : ""));
          shown.add(result);
        }
      }
    }
    return table + "\n" + Result.measuredOn(shown, chinese ? "测试机器：%s。" : "On %s.");
  }
}
