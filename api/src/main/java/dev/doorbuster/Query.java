package dev.doorbuster;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list to read. A list refuses, as {@code invalid}, a filter that it does not have.
 * Each {@code with} method returns a changed copy, and null clears a filter.
 */
public final class Query {
  private static final Query ALL =
      new Query(
          null,
          new Names(null, null, null),
          new OfRows(null, null, null),
          null,
          100,
          new OfCampaigns(null, null, false));

  private final @Nullable String user;
  private final Names names;
  private final OfRows filter;
  private final @Nullable String after;
  private final int limit;
  private final OfCampaigns campaigns;

  private record Names(@Nullable String key, @Nullable String reference, @Nullable String order) {}

  private record OfRows(
      @Nullable ClaimState state, @Nullable String item, @Nullable EntryState entryState) {}

  private record OfCampaigns(
      @Nullable Set<String> ids, @Nullable CampaignState state, boolean liveFirst) {}

  private Query(
      @Nullable String user,
      Names names,
      OfRows filter,
      @Nullable String after,
      int limit,
      OfCampaigns campaigns) {
    this.user = user;
    this.names = names;
    this.filter = filter;
    this.after = after;
    this.limit = limit;
    this.campaigns = campaigns;
  }

  /** Asks for the first 100 rows. */
  public static Query all() {
    return ALL;
  }

  /** Keeps one user's rows. */
  public Query withUser(@Nullable String user) {
    return new Query(
        user == null ? null : Inputs.text("user", user), names, filter, after, limit, campaigns);
  }

  /**
   * Keeps the rows with this idempotency key. Without a user, it searches the whole campaign, so a
   * page may be empty and still have a next.
   */
  public Query withKey(@Nullable String key) {
    return with(new Names(key == null ? null : Inputs.key(key), names.reference, names.order));
  }

  /** Keeps the claims or entries with this reference, and searches as {@link #withKey} does. */
  public Query withReference(@Nullable String reference) {
    String checked = reference == null ? null : Inputs.text("reference", reference);
    return with(new Names(names.key, checked, names.order));
  }

  /** Keeps the claims that have this as their key, their reference, their id or their basket's. */
  public Query withOrder(@Nullable String order) {
    String checked = order == null ? null : Inputs.text("order", order);
    return with(new Names(names.key, names.reference, checked));
  }

  /** Keeps the claims in one state. */
  public Query withState(@Nullable ClaimState state) {
    return with(new OfRows(state, filter.item, filter.entryState));
  }

  /** Keeps the claims, wins or entries of one item. */
  public Query withItem(@Nullable String item) {
    return with(
        new OfRows(
            filter.state, item == null ? null : Inputs.item("item", item), filter.entryState));
  }

  /** Keeps the entries in one state. */
  public Query withEntryState(@Nullable EntryState state) {
    return with(new OfRows(filter.state, filter.item, state));
  }

  /** Keeps the campaigns with these ids, of which there can be 1,000. */
  public Query withCampaigns(@Nullable Collection<String> ids) {
    if (ids != null) {
      Inputs.range("campaigns", ids.size(), 0, Inputs.PAGE_ROWS_MAX);
      ids.forEach(id -> Inputs.id("campaigns", id));
    }
    return with(
        new OfCampaigns(
            ids == null ? null : Set.copyOf(ids), campaigns.state, campaigns.liveFirst));
  }

  /** Keeps the campaigns in one state. A page may then be short, and still have a next. */
  public Query withCampaignState(@Nullable CampaignState state) {
    return with(new OfCampaigns(campaigns.ids, state, campaigns.liveFirst));
  }

  /**
   * Lists open and paused campaigns, then scheduled ones, then ended ones. One whose state changes
   * between two pages may come twice, or not at all.
   */
  public Query withLiveFirst(boolean liveFirst) {
    return with(new OfCampaigns(campaigns.ids, campaigns.state, liveFirst));
  }

  private Query with(Names changed) {
    return new Query(user, changed, filter, after, limit, campaigns);
  }

  private Query with(OfRows changed) {
    return new Query(user, names, changed, after, limit, campaigns);
  }

  private Query with(OfCampaigns changed) {
    return new Query(user, names, filter, after, limit, changed);
  }

  /** Goes on from a page's {@link Page#next()}. */
  public Query withAfter(@Nullable String cursor) {
    return new Query(user, names, filter, cursor, limit, campaigns);
  }

  /** Sets the size of the page, from 1 to 1,000. */
  public Query withLimit(long rows) {
    return new Query(
        user,
        names,
        filter,
        after,
        (int) Inputs.range("limit", rows, 1, Inputs.PAGE_ROWS_MAX),
        campaigns);
  }

  /**
   * Returns all the rows of a list from this page on, as in {@code query.stream(sale::claims)}.
   * Each later page is read only when the one before it is used up.
   */
  public <T> Stream<T> stream(Function<Query, Page<T>> list) {
    return Stream.iterate(
            Optional.of(list.apply(this)),
            Optional::isPresent,
            page -> page.map(Page::next).map(cursor -> list.apply(withAfter(cursor))))
        .flatMap(page -> page.orElseThrow().items().stream());
  }

  /** Returns the user to keep. */
  public @Nullable String user() {
    return user;
  }

  /** Returns the key to keep. */
  public @Nullable String key() {
    return names.key;
  }

  /** Returns the reference to keep. */
  public @Nullable String reference() {
    return names.reference;
  }

  /** Returns the key, reference or id to keep. */
  public @Nullable String order() {
    return names.order;
  }

  /** Returns the state to keep. */
  public @Nullable ClaimState state() {
    return filter.state;
  }

  /** Returns the item to keep. */
  public @Nullable String item() {
    return filter.item;
  }

  /** Returns the state of the entries to keep. */
  public @Nullable EntryState entryState() {
    return filter.entryState;
  }

  /** Returns the ids of the campaigns to keep. */
  public @Nullable Set<String> campaigns() {
    return campaigns.ids;
  }

  /** Returns the state of the campaigns to keep. */
  public @Nullable CampaignState campaignState() {
    return campaigns.state;
  }

  /** Tells whether ended campaigns come last. */
  public boolean liveFirst() {
    return campaigns.liveFirst;
  }

  /** Returns the cursor. */
  public @Nullable String after() {
    return after;
  }

  /** Returns the size of the page. */
  public int limit() {
    return limit;
  }
}
