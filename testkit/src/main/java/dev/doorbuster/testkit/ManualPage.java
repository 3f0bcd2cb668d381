package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A Markdown page of the manual, so that tests can compile and run what it shows. */
public record ManualPage(String text) {
  private static final Pattern BLOCK =
      Pattern.compile("^```(\\w*)\\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern TYPE =
      Pattern.compile("^(?:public )?(?:class|record|interface) (\\w+)", Pattern.MULTILINE);

  /** Reads a page by its path from the top of the source tree. */
  public static ManualPage read(String path) {
    try {
      return new ManualPage(Files.readString(Programs.projectRoot().resolve(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns what stands under a second-level heading. */
  public ManualPage section(String heading) {
    int start = text.indexOf("\n## " + heading + "\n");
    if (start < 0) {
      throw new IllegalArgumentException("the page has no section \"" + heading + "\"");
    }
    int end = text.indexOf("\n## ", start + 1);
    return new ManualPage(text.substring(start, end < 0 ? text.length() : end));
  }

  /** Returns the code blocks in one language, of which there must be some. */
  public List<String> blocks(String language) {
    List<String> blocks =
        BLOCK
            .matcher(text)
            .results()
            .filter(block -> block.group(1).equals(language))
            .map(block -> block.group(2))
            .toList();
    if (blocks.isEmpty()) {
      throw new IllegalArgumentException("the page has no block of " + language);
    }
    return blocks;
  }

  /** Returns the text outside code blocks. */
  public String prose() {
    return BLOCK.matcher(text).replaceAll("");
  }

  /** Compiles sources, each with one top-level type, against this JVM's classpath. */
  public static URLClassLoader compile(List<String> sources) throws IOException {
    Path folder = Scratch.folder("samples");
    List<Path> files = new ArrayList<>();
    for (String source : sources) {
      Matcher type = TYPE.matcher(source);
      if (!type.find()) {
        throw new IllegalArgumentException("no type is declared in:\n" + source);
      }
      files.add(Files.writeString(folder.resolve(type.group(1) + ".java"), source));
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter errors = new StringWriter();
    List<String> options = List.of("-proc:none", "-parameters", "-d", folder.toString());
    try (StandardJavaFileManager manager =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      var units = manager.getJavaFileObjectsFromPaths(files);
      if (!javac.getTask(errors, manager, null, options, null, units).call()) {
        throw new AssertionError("a sample does not compile:\n" + errors);
      }
    }
    return new URLClassLoader(
        new URL[] {folder.toUri().toURL()}, ManualPage.class.getClassLoader());
  }
}
