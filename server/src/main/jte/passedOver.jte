@import dev.doorbuster.server.sheet.FileReading
@param Visit v
@param FileReading.Shown<?> row
@param int columns
<tr class="muted">
  <th scope="row"><small>${String.join(" · ", row.cells().stream().filter(cell -> !cell.isEmpty()).limit(4).toList())}</small></th>
  <td class="n" data-label="${v.t("import.row")}">${row.row()}</td>
  <td class="links" colspan="${columns - 2}"><span class="state">${v.t("import.passed." + Formats.word(row.why()))}</span></td>
</tr>
