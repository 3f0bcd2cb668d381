package dev.doorbuster.server.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tables a slash stands for the end of a line. */
class CodeImportTest {
  private static List<String> read(byte[] file, String answer) {
    List<String> codes = new ArrayList<>();
    try (CodeImport found =
        CodeImport.inspect(
            file,
            name ->
                answer != null && answer.startsWith(name + "=")
                    ? answer.substring(name.length() + 1)
                    : null)) {
      found.forEach(codes::add);
      assertThat(codes).hasSize(found.count());
    }
    return codes;
  }

  private static byte[] text(String lines) {
    return lines.replace("/", "\r\n").getBytes(UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      nullValues = "-",
      value = {
        "007/ ab  C1 //#9/--1/1e5/TOTAL-5 ~ - ~ 007/ab  C1/#9/--1/1e5/TOTAL-5",
        "ALPHA/BETA/GAMMA7 ~ header=false ~ ALPHA/BETA/GAMMA7",
        "QWERTY/ASDF12/ZXCV34 ~ - ~ QWERTY/ASDF12/ZXCV34",
        "Gift Card Code/A1/Gift Card Code/B2 ~ - ~ A1/B2",
        "value;Code;expires/5;A1;2027-01-01/5;\"B;2\"; ~ - ~ A1/B;2",
        "A1/B,2/\"C,\"\"3\"/D\"4 ~ - ~ A1/B,2/C,\"3/D\"4",
        "A1,,/B2,, ~ - ~ A1/B2",
        "=\"007\"/'008/'x9 ~ - ~ 007/008/'x9",
        "card,pin/A1,11 ~ codeColumn=PIN ~ 11",
        "A1|11/B2|22 ~ codeColumn=none ~ A1|11/B2|22",
        "Kortnummer/A1/B2 ~ header=true ~ A1/B2"
      })
  void codesAreReadAsTheyStand(String file, String answer, String codes) {
    assertThat(read(text(file), answer)).containsExactly(codes.split("/", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      value = {
        "Kortnummer/X77/X78 ~ header is needed",
        "X77,11/X78,22 ~ codeColumn is needed",
        "card,pin/X77,11 ~ codeColumn is needed",
        "X77/6.77612E+15 ~ row 2: code may have been changed",
        "X77/7-Mar ~ row 2: code may have been changed",
        "X77/#NAME? ~ row 2: code may have been changed",
        "code,value/X77,5/,5 ~ row 3: code is blank",
        "code,value/X77,5/X7,7,5 ~ row 3: code is not one value",
        "X77/\"X78/X79\" ~ row 2: code is not one value",
        "X77/\"X78/X79 ~ row 2: a quotation mark",
        "code,value/X77,5/Total,5 ~ row 3: this row looks like a total",
        "X77/合计：1 ~ row 2: this row looks like a total",
        "X77/# end ~ row 2: this row looks like a total or a comment",
        "Batch-77/code,value/X77,5 ~ row 2: this row looks like the header",
        "June 2077/X77/X78 ~ header is needed",
        "code/ ~ has no rows"
      })
  void whatIsInDoubtIsRefusedWithoutQuotingIt(String file, String message) {
    assertThatThrownBy(() -> read(text(file), null))
        .hasMessageContaining(message)
        .message()
        .doesNotContain("77");
  }

  @Test
  void longNumbersThatAllEndInZeroWereRounded() {
    String rounded =
        IntStream.range(0, 6)
            .mapToObj(i -> "60063912345678" + i + "0")
            .collect(Collectors.joining("/"));
    assertThatThrownBy(() -> read(text(rounded), null))
        .hasMessageContaining("changed by a spreadsheet");
    assertThat(read(text(rounded + "/6006391234567891"), null)).hasSize(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkIsNoPartOfACode(String charset) {
    assertThat(read("\uFEFF卡密\n券1\nB2".getBytes(Charset.forName(charset)), null))
        .containsExactly("券1", "B2");
  }

  @Test
  void aGuessedEncodingDecidesNoCode() {
    byte[] file = "A1\né2".getBytes(Charset.forName("windows-1252"));
    assertThatThrownBy(() -> read(file, null)).hasMessageContaining("name the encoding");
    assertThat(read(file, "encoding=windows-1252")).containsExactly("A1", "é2");
  }

  private static byte[] workbook(Object... cells) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(out, "test", null)) {
      Worksheet sheet = book.newWorksheet("Codes");
      for (int row = 0; row < cells.length; row++) {
        if (cells[row] instanceof LocalDate day) {
          sheet.value(row, 0, day);
          sheet.style(row, 0).format("d-mmm").set();
        } else if (cells[row] instanceof Number number) {
          sheet.value(row, 0, number);
        } else {
          sheet.value(row, 0, (String) cells[row]);
        }
      }
    }
    return out.toByteArray();
  }

  @Test
  void aWorkbooksNumberIsTakenOnlyIfNothingCanHaveBeenLost() throws IOException {
    assertThat(read(workbook("code", "000000000007", 123456789012L), null))
        .containsExactly("000000000007", "123456789012");
    for (Object damaged : List.of(7, 6006391234567891L, 12.5, LocalDate.of(2027, 3, 1))) {
      byte[] file = workbook("1234", damaged);
      assertThatThrownBy(() -> read(file, null))
          .hasMessageContaining("row 2: code may have been changed");
    }
  }
}
