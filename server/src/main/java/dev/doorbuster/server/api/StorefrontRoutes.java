package dev.doorbuster.server.api;

import static io.vertx.core.http.HttpMethod.GET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.Availability;
import dev.doorbuster.Campaign;
import dev.doorbuster.Doorbuster;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Item;
import dev.doorbuster.internal.heap.HeapShare;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.RecordJson;
import dev.doorbuster.server.http.Access;
import dev.doorbuster.server.http.ApiCall;
import dev.doorbuster.server.http.Response;
import dev.doorbuster.server.http.RouteTable;
import dev.doorbuster.server.http.SharedWork;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Reading a campaign and its availability, which storefronts do all the time. With 10,000 items
 * either is a megabyte. So readers share the work, it is done off the event loops, and the items
 * are written again only when they have changed.
 */
public final class StorefrontRoutes {
  private static final int ON_EVENT_LOOP_ITEMS_MAX = 200;
  private static final long CACHE_BYTES = HeapShare.STOREFRONT_CACHE.bytes();

  /** The records behind the JSON take about twice as much as it does. */
  private static final int WEIGHT_PER_BYTE = 3;

  /** Items as the last field of an object, with the comma before it and the brace after. */
  @SuppressWarnings("ArrayRecordComponent")
  private record WrittenItems(List<Item> items, byte[] json, String digest) {
    static WrittenItems of(List<Item> items) {
      byte[] json = Json.object(out -> Json.array(out, "items", items, RecordJson::item));
      json[0] = ',';
      return new WrittenItems(items, json, Json.digest(json));
    }

    Response after(Json.Members fields) {
      byte[] start = Json.object(fields);
      return Response.json(Arrays.copyOf(start, start.length - 1), json);
    }
  }

  private final Doorbuster doorbuster;
  private final SharedWork reads;
  private final SharedWork renderings;
  private final Cache<String, WrittenItems> written =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .weigher((String id, WrittenItems items) -> WEIGHT_PER_BYTE * items.json.length)
          .expireAfterAccess(Duration.ofMinutes(1))
          .executor(Runnable::run)
          .build();

  /** The workers wait for the ledger. The renderer never does, and bounds what readers can take. */
  public StorefrontRoutes(Doorbuster doorbuster, Executor workers, Executor renderer) {
    this.doorbuster = doorbuster;
    this.reads = new SharedWork(workers);
    this.renderings = new SharedWork(renderer);
  }

  public void addTo(RouteTable api) {
    api.async(
        GET,
        CampaignRoutes.CAMPAIGN + "/availability",
        Access.VIEWER,
        RouteTable.SMALL_BODY,
        this::availability,
        Function.identity());
    api.async(
        GET,
        CampaignRoutes.CAMPAIGN,
        Access.VIEWER,
        RouteTable.SMALL_BODY,
        this::campaign,
        Function.identity());
  }

  private CompletionStage<Response> campaign(ApiCall call) {
    String id = call.param("id");
    return reads.join(
        id,
        () -> {
          Campaign campaign = doorbuster.campaign(id).get();
          return write(id, campaign.items())
              .after(json -> RecordJson.campaignWithoutItems(json, campaign));
        });
  }

  private CompletionStage<Response> availability(ApiCall call) {
    String id = call.param("id");
    List<String> filter = call.queryValues("items");
    return doorbuster
        .campaign(id)
        .availabilityAsync()
        .thenCompose(
            now -> {
              List<Item> items = filter.isEmpty() ? now.items() : select(now, filter);
              return items.size() <= ON_EVENT_LOOP_ITEMS_MAX
                  ? completedFuture(tagged(now, WrittenItems.of(items)))
                  : renderings.join(id, () -> tagged(now, write(id, items)));
            })
        .thenApply(response -> response.unlessCached(call.header("If-None-Match")));
  }

  /** A value is a list with commas between, unless it is itself the id of an item. */
  private static List<Item> select(Availability availability, List<String> filter) {
    Set<String> ids = new LinkedHashSet<>();
    for (String value : filter) {
      ids.addAll(
          availability.item(value).isPresent() ? List.of(value) : List.of(value.split(",", -1)));
    }
    if (ids.size() > ON_EVENT_LOOP_ITEMS_MAX) {
      throw DoorbusterException.invalid(
          "items", "names %s items; the most is %s", ids.size(), ON_EVENT_LOOP_ITEMS_MAX);
    }
    return ids.stream().flatMap(item -> availability.item(item).stream()).toList();
  }

  private WrittenItems write(String id, List<Item> items) {
    WrittenItems known = written.getIfPresent(id);
    if (known == null || !known.items.equals(items)) {
      known = WrittenItems.of(items);
      written.put(id, known);
    }
    return known;
  }

  /** The tag is weak, since it leaves out {@code now}. It is the same on every node. */
  private static Response tagged(Availability availability, WrittenItems items) {
    String content =
        availability.state()
            + " "
            + availability.startsAt()
            + " "
            + availability.endsAt()
            + items.digest;
    return items
        .after(json -> RecordJson.availabilityWithoutItems(json, availability))
        .withHeader("Cache-Control", "max-age=1")
        .withHeader("ETag", "W/\"" + Json.digest(content.getBytes(UTF_8)) + '"');
  }
}
