package dev.doorbuster.server.console;

/** The icons, as strokes on a grid of 20 by 20. */
final class Icons {
  private Icons() {}

  static String path(String name) {
    return switch (name) {
      case "auto" -> "M3 4h14v9H3zM7 16.5h6M10 13v3.5";
      case "calendar" -> "M3.5 5h13v12h-13zM3.5 9h13M7 3v3.5M13 3v3.5";
      case "campaigns" -> "M3 3h7l7 7-7 7-7-7zM6.8 6.8h.01";
      case "check" -> "M4 10.5l4 4 8-9";
      case "copy" -> "M7 7h10v10H7zM13 4V3H3v10h1";
      case "dark" -> "M16.5 12A7 7 0 1 1 8 3.5a6.2 6.2 0 0 0 8.5 8.5z";
      case "download" -> "M10 3v10M6 9l4 4 4-4M4 17h12";
      case "draw" -> "M3 7h14v3H3zM4.5 10v7h11v-7M10 7v10M10 7C9 2 4 3 6.5 7M10 7c1-5 6-4 3.5 0";
      case "keys" -> circle(6, 13, 3) + "M8.5 11L16 3.5M13 6.5l2.5 2.5";
      case "light" ->
          circle(10, 10, 3)
              + "M10 2v2M10 16v2M2 10h2M16 10h2M4.5 4.5l1 1M14.5 14.5l1 1M4.5 15.5l1-1M14.5 5.5l1-1";
      case "limits" -> "M4.5 16a7.5 7.5 0 1 1 11 0zM10 12l3-4.5";
      case "note" -> "M3 4h14v9.5H9L5.5 17v-3.5H3z";
      case "pause" -> "M7 4.5v11M13 4.5v11";
      case "plus" -> "M10 4v12M4 10h12";
      case "remove" -> "M5 5l10 10M15 5L5 15";
      case "resume" -> "M6 4l10 6-10 6z";
      case "sale" -> "M11.5 2L4 11.5h5.5L8.5 18 16 8.5h-5.5z";
      case "search" -> circle(9, 9, 5) + "M13 13l4 4";
      case "system" -> "M2 10h4l2.5-6 3 12 2.5-6h4";
      case "upload" -> "M10 13V3M6 7l4-4 4 4M4 17h12";
      case "users" -> circle(10, 6, 3) + "M4 17a6 5 0 0 1 12 0";
      default -> throw new IllegalArgumentException("no icon is called " + name);
    };
  }

  private static String circle(int x, int y, int radius) {
    String half = "a" + radius + " " + radius + " 0 0 0 ";
    return "M" + (x - radius) + " " + y + half + (2 * radius) + " 0" + half + (-2 * radius) + " 0";
  }
}
