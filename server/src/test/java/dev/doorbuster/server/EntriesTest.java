package dev.doorbuster.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.testkit.Await;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Waiting lists and raffles. */
class EntriesTest {
  @AutoClose private static final LocalNode NODE = new LocalNode();

  private final Client api = NODE.admin;

  @Test
  void unitsThatComeBackGoToTheFirstWhoWaits() {
    String sale = api.campaign("{'hold':'1h','waitlist':true,'items':[{'id':'a','stock':1}]}");
    Reply first =
        enter(sale, "ann", "k").is(201).has("/state", "served").has("/claim/state", "held");
    first.has("/claim/entry", first.at("/id"));
    String bob =
        sale
            + "/entries/"
            + enter(sale, "bob", "k")
                .is(201)
                .has("/state", "waiting")
                .has("/claim", null)
                .at("/id");
    String cy = sale + "/entries/" + enter(sale, "cy", "k").at("/id");
    enter(sale, "bob", "k").is(200);
    enter(sale, "bob", "other").is(409, "already_entered");
    api.get(cy).has("/position", 2);

    api.delete(bob).is(204);
    api.delete(sale + "/entries/" + first.at("/id")).is(409, "in_use");
    api.get(cy).has("/position", 1);
    api.post(sale + "/claims/" + first.at("/claim/id") + "/cancel", "").is(200);
    api.claim(sale, "dee", "k").is(409, "sold_out");
    api.get(cy).has("/state", "served").has("/claim/user", "cy");

    assertThat(api.get(sale + "/entries?state=served&item=a").each("entries", "user"))
        .containsExactly("ann", "cy");
    assertThat(api.get(sale + "/entries?user=bob").each("entries", "state"))
        .containsExactly("withdrawn");
    String next = api.get(sale + "/entries?limit=2").at("/next");
    assertThat(api.get(sale + "/entries?after=" + next).each("entries", "user"))
        .containsExactly("cy");
    api.get(sale + "/entries?state=lost").isInvalid("waiting");
    api.get(sale + "/entries/none").is(404);
    assertThat(api.get(sale + "/events").each("events", "type"))
        .contains("entry.made", "entry.withdrawn", "claim.held");
  }

  @Test
  void aSaleWithoutALineTakesNoEntry() {
    enter(api.campaign("{'items':[{'id':'a','stock':1}]}"), "ann", "k")
        .isInvalid("no waiting list");
  }

  @Test
  @Tag("slow")
  void aRaffleIsDrawnOnceAndItsProofNamesTheSource(@TempDir Path folder) throws Exception {
    String sale =
        api.campaign(
            "{'hold':'1h','raffle':{'closesAt':'%s','source':'beacon round 7'},'items':[{'id':'a','stock':1}]}"
                .formatted(NODE.now().plus(Duration.ofHours(1))));
    api.post(sale + "/entries", "k", "{'user':'ann','item':'a','weight':3}")
        .is(201)
        .has("/weight", 3);
    enter(sale, "bob", "k").is(201).has("/state", "waiting");
    api.claim(sale, "cy", "k").is(409, "not_started");
    api.post(sale + "/raffle", "{'randomness':'4 8 15'}").is(409, "not_closed");
    assertThat(api.get(sale).text()).contains("commitment").doesNotContain("seed", "entriesHash");

    NODE.advance(Duration.ofHours(1));
    assertThat(api.get(sale).at("/entriesHash")).hasSize(64);
    enter(sale, "cy", "k").is(409, "not_started");
    assertThat(api.post(sale + "/raffle", "{'randomness':'4 8 15'}").is(200).at("/seed"))
        .hasSize(64);
    api.post(sale + "/raffle", "{'randomness':'4 8 15'}").is(200);
    api.post(sale + "/raffle", "{'randomness':'16 23 42'}").is(409, "already_exists");
    Await.until(() -> api.get(sale + "/entries").each("entries", "state").contains("served"));
    assertThat(api.get(sale + "/events").each("events", "type"))
        .contains("raffle.closed", "raffle.drawn");

    Path proof =
        Files.writeString(folder.resolve("proof"), api.get(sale + "/proof").is(200).text());
    Run.of("verify", proof).exits(0).prints("beacon round 7", "4 8 15");
  }

  private Reply enter(String sale, String user, String key) {
    return api.post(sale + "/entries", key, "{'user':'" + user + "','item':'a'}");
  }
}
