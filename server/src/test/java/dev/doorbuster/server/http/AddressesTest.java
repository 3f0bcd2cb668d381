package dev.doorbuster.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1   | 198.51.100.1                      | 192.0.2.1
          10.0.0.1    | ''                                | 10.0.0.1
          10.0.0.1    | 192.0.2.1                         | 192.0.2.1
          10.0.0.1    | 198.51.100.1, 192.0.2.1, 10.9.9.9 | 192.0.2.1
          10.0.0.1    | 198.51.100.1; 192.0.2.1           | 192.0.2.1
          10.0.0.1    | 192.0.2.1, unknown                | 10.0.0.1
          10.0.0.1    | 192.0.2.1:4711                    | 192.0.2.1
          10.0.0.1    | ::ffff:192.0.2.1                  | 192.0.2.1
          10.0.0.1    | [2001:db8:1:2:3::9]:4711          | 2001:db8:1:2::
          fd00::1     | 2001:db8:1:2:4::1                 | 2001:db8:1:2::
          fd00::2     | 192.0.2.1                         | fd00::
          """)
  void theCallerIsTheNearestHopThatIsNoProxy(String peer, String headers, String caller) {
    Proxies proxies = new Proxies(List.of("10.0.0.0/8", " fd00::1"));
    assertThat(proxies.address(peer, List.of(headers.split(";", -1)))).isEqualTo(caller);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "proxy.invalid", "10.0.0.0/33", "10.0.0.0/", "10.0.0", "0.0.0.0/0"})
  void aBadNetworkIsRefused(String network) {
    assertThatThrownBy(() -> new Proxies(List.of(network)))
        .hasMessageStartingWith("--trusted-proxies \"" + network + "\"");
  }

  @Test
  void guessesCountOnceEachAndAreForgottenAfterAWhile() {
    AtomicLong nanos = new AtomicLong();
    Guesses guesses = new Guesses(nanos::get);
    for (int guess = 0; guess < Guesses.MAX; guess++) {
      assertThat(guesses.count("a", 0)).isTrue();
      assertThat(guesses.count("a", guess)).isTrue();
    }
    assertThat(guesses.count("a", -1)).isFalse();
    assertThat(guesses.usedUp("a")).isTrue();
    assertThat(guesses.usedUp("b")).isFalse();
    nanos.addAndGet(Guesses.WINDOW.toNanos());
    assertThat(guesses.usedUp("a")).isFalse();
  }
}
