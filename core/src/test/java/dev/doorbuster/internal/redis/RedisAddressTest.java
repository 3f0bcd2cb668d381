package dev.doorbuster.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.DoorbusterException;
import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisURI;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parsing alone: nothing here connects. */
class RedisAddressTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://a                     | STANDALONE | false | a:6379       |     |       | 0 |
          rediss://a:7000/3             | STANDALONE | true  | a:7000       |     |       | 3 |
          redis://[::1]:7000/           | STANDALONE | false | ::1:7000     |     |       | 0 |
          redis://:p+w@a                | STANDALONE | false | a:6379       |     | p+w   | 0 |
          redis://pw@a                  | STANDALONE | false | a:6379       |     | pw    | 0 |
          redis://app:a%2Fb@:c@a        | STANDALONE | false | a:6379       | app | a/b@:c| 0 |
          redis-sentinel://a,b:2/1#main | SENTINEL   | false | a:26379,b:2  |     |       | 1 | main
          rediss-cluster://u:p@a:1,b:2  | CLUSTER    | true  | a:1,b:2      | u   | p     | 0 |
          """)
  @SuppressWarnings("deprecation") // Its successor is not in Lettuce 6.
  void reads(
      String uri,
      RedisAddress.Topology topology,
      boolean tls,
      String hosts,
      String user,
      String password,
      int database,
      String master) {
    RedisAddress address = RedisAddress.parse(uri);
    assertThat(address).hasToString(hosts).returns(topology, RedisAddress::topology);
    for (RedisURI server : address.uris()) {
      assertThat(server)
          .returns(tls, RedisURI::isSsl)
          .returns(database, RedisURI::getDatabase)
          .returns(master, RedisURI::getSentinelMasterId);
      RedisCredentials login = server.getCredentialsProvider().resolveCredentials().block();
      assertThat(login.getUsername()).isEqualTo(user);
      assertThat(login.hasPassword() ? new String(login.getPassword()) : null).isEqualTo(password);
    }
  }

  @Test
  void theTimeOutLeavesRoomToGoOnWithinHalfASecond() {
    assertThat(RedisAddress.parse("redis://a").timeout()).isEqualTo(Duration.ofMillis(400));
    assertThat(RedisAddress.parse("redis://a?timeout=2s").timeout()).hasSeconds(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          localhost:6379                       | must look like redis://
          redis://:hunter2/x@a                 | percent-encode
          redis://:hunter2%@a                  | broken percent escape
          redis://a:hunter2                    | the port a number
          redis://a:70000                      | port outside
          redis://                             | each host
          redis://:hunter2@a,b                 | several hosts
          redis-sentinel://a                   | master's name
          redis://a#hunter2                    | only redis-sentinel://
          redis-cluster://a/1                  | only database 0
          redis://a?password=hunter2           | takes only these options
          redis://a?timeout=0ms                | from 100ms to 60s
          redis://a?ca=ca.pem                  | no TLS
          rediss://a?ca=no-such-file.pem       | not a readable file
          rediss://a?cert=cert.pem             | cert and key together
          """)
  void refusesWithoutQuotingThePassword(String uri, String reason) {
    assertThatThrownBy(() -> RedisAddress.parse(uri))
        .isInstanceOf(DoorbusterException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hunter2");
  }
}
