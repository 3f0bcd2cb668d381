package dev.doorbuster.server.sheet;

import static dev.doorbuster.DoorbusterException.invalid;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/** Measures what a workbook really unpacks to, since its reader has no bounds of its own. */
final class XlsxParts {
  /** Sheets are streamed, but the reader keeps texts and styles, in three times their size. */
  static final int KEPT_MIB_MAX = 32;

  private static final int ROW_BYTES_MAX = 2 << 20;
  private static final int NUMBER_CHARS_MAX = 400;
  private static final int DEPTH_MAX = 100;

  int keptBytes;
  boolean styles;
  boolean calculated = true;
  private final int mibMax;
  private long unpacked;
  private long rowStart;
  private boolean kept;

  XlsxParts(Path file, int mibMax) throws IOException {
    this.mibMax = mibMax;
    XMLInputFactory parsers = XMLInputFactory.newFactory();
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        kept = false;
        try (InputStream in = counted(zip.getInputStream(entry))) {
          scan(parsers.createXMLStreamReader(in));
        } catch (XMLStreamException notXml) {
          // The reader gets no further in it either.
        }
      }
    }
  }

  private void scan(XMLStreamReader xml) throws XMLStreamException {
    int rowDepth = Integer.MAX_VALUE;
    boolean number = false;
    for (int depth = 0; xml.hasNext(); rowStart = depth >= rowDepth ? rowStart : unpacked) {
      xml.next();
      String name = xml.isStartElement() ? xml.getLocalName() : "";
      if (!xml.isStartElement()) {
        depth -= xml.isEndElement() ? 1 : 0;
        rowDepth = depth < rowDepth ? Integer.MAX_VALUE : rowDepth;
      } else if (number && name.equals("v")) {
        // The time to parse a number grows with the square of its length.
        expect(xml.getElementText().length() <= NUMBER_CHARS_MAX);
      } else if (++depth == 1) {
        kept = name.matches("sst|styleSheet|workbook|Relationships");
        styles |= name.equals("styleSheet");
      } else if (name.equals("row") || name.equals("si")) {
        rowDepth = Math.min(rowDepth, depth);
      } else if (depth > rowDepth && name.equals("c")) {
        number = !attribute(xml, "t").equals("str");
        // The reader allocates every cell to the left of an address, and no column has 4 letters.
        String address = attribute(xml, "r");
        expect(address.length() < 4 || !Character.isLetter(address.charAt(3)));
      } else if (name.equals("calcPr")) {
        calculated = !attribute(xml, "fullCalcOnLoad").matches("1|true");
      }
      expect(depth <= DEPTH_MAX);
    }
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  private static void expect(boolean sound) {
    if (!sound) {
      throw XlsxFile.damaged();
    }
  }

  private InputStream counted(InputStream part) {
    return new ProxyInputStream(part) {
      @Override
      protected void afterRead(int bytes) {
        unpacked += Math.max(0, bytes);
        keptBytes += kept ? Math.max(0, bytes) : 0;
        int passed = keptBytes > KEPT_MIB_MAX << 20 ? KEPT_MIB_MAX : mibMax;
        if (unpacked - rowStart > ROW_BYTES_MAX) {
          throw invalid("file", "has a row of over %s characters", SheetRow.CHARS_MAX);
        } else if (unpacked > (long) passed << 20) {
          throw invalid("file", "unpacks to more than %s MiB: save the rows as CSV", passed);
        }
      }
    };
  }
}
