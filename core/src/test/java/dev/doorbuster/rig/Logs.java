package dev.doorbuster.rig;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/** Collects what the library logs, from INFO up, until closed. */
public final class Logs implements AutoCloseable {
  private final Logger library = (Logger) LoggerFactory.getLogger("dev.doorbuster");
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final AppenderBase<ILoggingEvent> appender =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
          if (!event.getLoggerName().contains(".testkit.")) {
            lines.add(event.getLevel() + " " + event.getFormattedMessage());
          }
        }
      };

  public Logs() {
    appender.start();
    library.addAppender(appender);
  }

  /** Returns the lines, each led by its level, that contain the text. */
  public List<String> containing(String text) {
    return lines.stream().filter(line -> line.contains(text)).toList();
  }

  @Override
  public void close() {
    library.detachAppender(appender);
  }
}
