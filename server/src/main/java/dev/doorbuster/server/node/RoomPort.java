package dev.doorbuster.server.node;

import dev.doorbuster.Code;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.Callers;
import dev.doorbuster.server.http.Listener;
import dev.doorbuster.server.http.Problems;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.room.JoinLimit;
import dev.doorbuster.server.room.RoomRoutes;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Vertx;
import java.util.function.BooleanSupplier;

/**
 * The public port. It has event loops and connections of its own, so a flood on it takes none of
 * the API's.
 */
final class RoomPort implements AutoCloseable {
  private final Vertx vertx = Listener.vertx();
  private final JoinLimit joins;
  final RouteTable routes;
  final Listener listener;

  RoomPort(
      Doorbuster doorbuster,
      Callers callers,
      NodeOptions options,
      Listener.Options listening,
      MeterRegistry meters,
      BooleanSupplier rehearsing) {
    joins = new JoinLimit(options.proxies(), options.roomJoinsPerMinute);
    // No route here blocks, so none needs a worker.
    routes = new RouteTable(callers, Runnable::run, Runnable::run, Runnable::run, meters, null);
    new RoomRoutes(doorbuster, joins).addTo(routes);
    Response up = Response.json(200, json -> json.writeStringField("status", "up"));
    routes.instant("/healthz", Access.ANYONE, () -> up);
    routes.instant(
        "/readyz",
        Access.ANYONE,
        () ->
            rehearsing.getAsBoolean()
                ? Problems.of(Code.UNAVAILABLE, "the node is rehearsing, for up to 10 s")
                : up);
    try {
      listener = Listener.start(vertx, routes, RouteTable::noSuchPath, listening, meters);
    } catch (RuntimeException e) {
      release();
      throw e;
    }
  }

  @Override
  public void close() {
    listener.close();
    release();
  }

  private void release() {
    Listener.join(vertx.close());
    joins.close();
  }
}
