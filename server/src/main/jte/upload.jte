@param Visit v
@param int bytesMax
@param String accept = ".csv,.tsv,.txt,.xlsx"
<label class="drop">
  @template.icon(name = "upload")
  <span>${v.t("import.choose")}</span>
  <input id="file" type="file" accept="${accept}" data-csrf="${v.csrf()}" data-bytes-max="${bytesMax}" data-too-large="${v.t("error.tooLarge", bytesMax / 1024)}" data-failed="${v.t("import.failed")}">
</label>
