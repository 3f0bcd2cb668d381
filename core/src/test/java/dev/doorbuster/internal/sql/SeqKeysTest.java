package dev.doorbuster.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However its condition is put, a list of sequence numbers picks those rows and no others. */
class SeqKeysTest {
  @ParameterizedTest
  @CsvSource({
    "5,    10,   false, true",
    "2000, 40,   true,  false",
    "700,  900,  true,  true",
    "100,  2000, false, true"
  })
  void picksExactlyItsRows(int count, long spread, boolean range, boolean list)
      throws SQLException {
    List<Long> seqs = new Random(1).longs(count, 7, 7 + spread).boxed().toList();
    RowFilter keys = RowFilter.seqs(seqs);
    List<Long> found = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE t AS WITH RECURSIVE n(seq) AS"
              + " (SELECT 1 UNION ALL SELECT seq + 1 FROM n WHERE seq < 3000) SELECT seq FROM n");
      for (int from = 0; from < keys.size(); from += Session.KEYS_MAX) {
        String condition = keys.condition(new Sqlite(), from, Session.KEYS_MAX, new ArrayList<>());
        assertThat(condition.contains("BETWEEN")).isEqualTo(range);
        assertThat(condition.contains(" IN ")).isEqualTo(list);
        try (ResultSet rows = statement.executeQuery("SELECT seq FROM t WHERE" + condition)) {
          while (rows.next()) {
            found.add(rows.getLong(1));
          }
        }
      }
    }
    assertThat(found).containsExactlyElementsOf(new TreeSet<>(seqs));
  }
}
