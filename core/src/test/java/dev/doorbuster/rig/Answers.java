package dev.doorbuster.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.doorbuster.CampaignHandle;
import dev.doorbuster.Cancelled;
import dev.doorbuster.Claim;
import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.Draw;
import dev.doorbuster.Drawn;
import dev.doorbuster.Event;
import dev.doorbuster.Granted;
import dev.doorbuster.Item;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Refused;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Reads the library's answers, failing the test when one is not of the expected kind. */
public final class Answers {
  private Answers() {}

  /** Names a result or a failure: granted, drawn, cancelled, repeated, or a code. */
  public static String outcome(Object answer) {
    if (answer instanceof Granted granted) return granted.repeated() ? "repeated" : "granted";
    if (answer instanceof Drawn drawn) return drawn.repeated() ? "repeated" : "drawn";
    if (answer instanceof Cancelled done) return done.repeated() ? "repeated" : "cancelled";
    if (answer instanceof Refused refused) return refused.code().wireName();
    if (answer instanceof DoorbusterException failure) return failure.code().wireName();
    if (answer instanceof CompletionException wrapped) return outcome(wrapped.getCause());
    return String.valueOf(answer);
  }

  public static Claim granted(Object answer) {
    expect(answer, "granted");
    return ((Granted) answer).claim();
  }

  public static Claim repeated(Object answer) {
    expect(answer, "repeated");
    return answer instanceof Cancelled done ? done.claim() : ((Granted) answer).claim();
  }

  public static Claim cancelled(Object answer) {
    expect(answer, "cancelled");
    return ((Cancelled) answer).claim();
  }

  public static Draw drawn(Object answer) {
    expect(answer, "drawn");
    return ((Drawn) answer).draw();
  }

  public static Draw drawnBefore(Object answer) {
    expect(answer, "repeated");
    return ((Drawn) answer).draw();
  }

  public static Refused refused(Code code, Object answer) {
    expect(answer, code.wireName());
    Refused refused = (Refused) answer;
    assertThat(refused.detail()).isNotBlank();
    return refused;
  }

  public static DoorbusterException fails(Code code, ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).as("a failure with %s", code).isInstanceOf(DoorbusterException.class);
    DoorbusterException failure = (DoorbusterException) thrown;
    assertThat(failure.code()).as("%s", failure.getMessage()).isEqualTo(code);
    return failure;
  }

  /** Reads an item fresh from the ledger. */
  public static Item item(CampaignHandle campaign, String id) {
    return campaign.get().items().stream().filter(i -> i.id().equals(id)).findAny().orElseThrow();
  }

  public static void assertCounts(Item item, long available, long held, long sold) {
    assertThat(List.of(item.available(), item.held(), item.sold()))
        .as("available, held and sold of %s", item.id())
        .containsExactly(available, held, sold);
  }

  /** Follows a list's cursors to its end. */
  public static <T> List<T> everyPage(Function<Query, Page<T>> list, Query query) {
    List<T> rows = new ArrayList<>();
    String cursor = null;
    do {
      Page<T> page = list.apply(query.withAfter(cursor));
      assertThat(page.items()).hasSizeLessThanOrEqualTo(query.limit());
      rows.addAll(page.items());
      cursor = page.next();
    } while (cursor != null);
    return rows;
  }

  /** Reads the whole feed, checking that it runs from 1 without gaps. */
  public static List<Event> feed(CampaignHandle campaign) {
    List<Event> events = new ArrayList<>();
    while (events.addAll(campaign.events(events.size(), 1_000))) {
      assertThat(events.get(events.size() - 1).seq()).isEqualTo(events.size());
    }
    return events;
  }

  private static void expect(Object answer, String outcome) {
    assertThat(outcome(answer))
        .as("%s", answer instanceof Refused refused ? refused.detail() : "the outcome")
        .isEqualTo(outcome);
  }
}
