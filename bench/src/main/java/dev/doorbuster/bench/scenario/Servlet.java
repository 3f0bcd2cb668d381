package dev.doorbuster.bench.scenario;

import dev.doorbuster.CancelRequest;
import dev.doorbuster.Cancelled;
import dev.doorbuster.ConfirmRequest;
import dev.doorbuster.DoorbusterApi;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Sale;
import dev.doorbuster.bench.measure.Contender;
import dev.doorbuster.bench.measure.Load;
import dev.doorbuster.bench.measure.Payments;
import dev.doorbuster.bench.measure.Report;
import dev.doorbuster.bench.measure.Trial;
import dev.doorbuster.bench.peer.Recipe;
import dev.doorbuster.bench.peer.SkipLocked;
import dev.doorbuster.bench.stage.Stage;
import dev.doorbuster.client.DoorbusterClient;
import dev.doorbuster.testkit.NodeProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Paid orders as a web application makes them: each buyer has a thread, which blocks. */
final class Servlet {
  private static final int TOMCAT_THREADS = 200;
  private static final int FEW_THREADS = 16;
  private static final String FEW = "_" + FEW_THREADS;
  private static final String REMOTE = "remote";

  private Servlet() {}

  static void run(Stage stage) throws Exception {
    Shop shop = Shop.start(stage);
    Recipe recipe = new Recipe(stage);
    SkipLocked skipLocked = new SkipLocked(stage);
    List<Contender> contenders = new ArrayList<>();
    for (int threads : List.of(TOMCAT_THREADS, FEW_THREADS)) {
      String suffix = threads == FEW_THREADS ? FEW : "";
      contenders.add(
          Contender.of(
              Shop.DOORBUSTER + suffix,
              threads + " threads",
              pace -> ours(shop, shop.engine(), threads)));
      contenders.add(
          Contender.tuned(
              "recipe" + suffix,
              "connections",
              upTo(threads, 2, 4, 8, Recipe.THREADS_MAX),
              pool -> pace -> recipe.open(Shop.PLENTY, pool).blockingCheckouts(threads)));
      contenders.add(
          Contender.tuned(
              "skip_locked" + suffix,
              "connections",
              upTo(threads, 4, 16, 48, SkipLocked.THREADS_MAX),
              pool -> pace -> skipLocked.checkouts(threads, pool, pace)));
    }
    if (stage.plan().includes(REMOTE)) {
      DoorbusterApi client = client(stage, shop);
      contenders.add(
          Contender.of(
              REMOTE, TOMCAT_THREADS + " threads", pace -> ours(shop, client, TOMCAT_THREADS)));
    }
    stage.contest().run(contenders.stream().map(Contender::untimed).toArray(Contender[]::new));
    Report report = stage.report();
    report.atLeast("rate over the better peer's", overPeers(report, Shop.DOORBUSTER, ""), 8);
    report.atLeast("the same from 16 threads", overPeers(report, Shop.DOORBUSTER + FEW, FEW), 2);
    report.atLeast("the same through a server", overPeers(report, REMOTE, ""), 3);
  }

  private static DoorbusterApi client(Stage stage, Shop shop) {
    NodeProcess node = stage.own(Http.node(stage, shop, null));
    stage.watch("node", node.pid());
    return stage.own(
        DoorbusterClient.builder().urls(List.of(node.url())).key(NodeProcess.APP_TOKEN).build());
  }

  private static List<Integer> upTo(int threads, int... pools) {
    return IntStream.of(pools).map(pool -> Math.min(pool, threads)).distinct().boxed().toList();
  }

  private static double overPeers(Report report, String ours, String suffix) {
    return report.rate(ours)
        / Math.max(report.rate("recipe" + suffix), report.rate("skip_locked" + suffix));
  }

  private static Trial ours(Shop shop, DoorbusterApi door, int threads) {
    Sale opened = shop.open(Shop.WITH_HOLDS, List.of(ItemSpec.of(Shop.ITEM, Shop.PLENTY)));
    Sale sale = door.sale(opened.id());
    var unused = sale.availability();
    Payments payments = new Payments();
    return Checkout.checked(
        shop, opened, payments.paidOnly(Load.blocking(threads, () -> checkOut(sale, payments))));
  }

  private static boolean checkOut(Sale sale, Payments payments) {
    if (!(sale.claim(Shop.newBuyer()) instanceof Granted held)) {
      return false;
    }
    return payments.nextPays()
        ? payments.ended(
            true, sale.confirm(ConfirmRequest.of(held.claim().id())) instanceof Granted)
        : sale.cancel(CancelRequest.of(held.claim().id())) instanceof Cancelled;
  }
}
