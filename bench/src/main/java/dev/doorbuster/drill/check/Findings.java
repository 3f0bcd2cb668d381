package dev.doorbuster.drill.check;

/** Where the checks of one campaign or policy report. */
interface Findings {
  void broken(Promise promise, String evidence);
}
