@import dev.doorbuster.server.sheet.*
@import gg.jte.Content
@import java.util.List
@param Visit v
@param FileReading file
@param List<Column> columns
@param Content options = null
@template.findings(v = v, findings = file.problems(), tone = "bad problem", headline = file.problemCount() > file.problems().size() ? v.t("import.refused.many", file.problems().size(), file.problemCount()) : v.t("import.refused"))
@template.findings(v = v, findings = file.warnings(), tone = "warn", headline = v.t("import.warnings"))
<form id="choices" class="card choices">
  <h2>${v.t("import.columns")}</h2>
  <div class="grid four">
    @for(Column column : columns)
      @template.field(v = v, form = v.query(), name = column.option(), label = v.t("field." + column.field()), options = ImportPages.choices(v, file, column))
    @endfor
    @if(file.encoding() != null || !file.problems().isEmpty())
      @template.field(v = v, form = v.query(), name = "encoding", label = v.t("field.encoding"), options = ImportPages.encodings(v, file))
    @endif
  </div>
  ${options}
  @if(!file.ignoredColumns().isEmpty())
    <p class="muted">${v.t("import.ignored", String.join(", ", file.ignoredColumns()))}</p>
  @endif
</form>
