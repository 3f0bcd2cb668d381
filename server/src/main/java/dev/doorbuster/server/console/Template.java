package dev.doorbuster.server.console;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A template and its parameters. */
final class Template {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Template.class.getClassLoader(), Template.class.getPackageName());

  private final String template;
  private final Map<String, @Nullable Object> params = new HashMap<>();

  Template(String template) {
    this.template = template;
  }

  Template with(String name, @Nullable Object value) {
    params.put(name, value);
    return this;
  }

  Reply render() {
    return render(200);
  }

  Reply render(int status) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", params, html);
    return Reply.of(status, "text/html", html.toString());
  }
}
