package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Claim;
import java.net.URLEncoder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's addresses. */
final class Links {
  private static final Pattern OWN = Pattern.compile("/(console/[!-~]*|\\?[!-~]*)?");

  private Links() {}

  static String campaign(String id) {
    return "/console/campaigns/" + encode(id);
  }

  static String item(String campaign, String item) {
    return campaign(campaign) + "/items/" + encode(item);
  }

  static String user(String campaign, String user) {
    return with(campaign(campaign) + "/claims", "user", user);
  }

  static String claim(Claim claim) {
    return campaign(claim.campaign()) + "/claims/" + encode(claim.id());
  }

  static String cancel(Claim claim) {
    return claim(claim) + "/cancel";
  }

  static String basket(String campaign, String basket) {
    return campaign(campaign) + "/baskets/" + encode(basket);
  }

  /** Adds those of the parameters that the present address has. */
  static String keeping(String path, Form query, String... names) {
    String link = path;
    for (String name : names) {
      link = with(link, name, query.optional(name));
    }
    return link;
  }

  static String policy(String id) {
    return "/console/limits/" + encode(id);
  }

  /** Adds a parameter, unless it is empty. */
  static String with(String path, String name, @Nullable String value) {
    return value == null || value.isEmpty()
        ? path
        : path + (path.contains("?") ? "&" : "?") + name + "=" + encode(value);
  }

  /**
   * Returns the address if it is the console's own, so that no link can lead on to another site.
   */
  static String local(String address) {
    return OWN.matcher(address).matches() ? address : "/";
  }

  static String encode(String text) {
    // In a path, a plus sign is not a space.
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
