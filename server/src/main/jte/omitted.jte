@param Visit v
@param int count
@param int columns
@if(count > 0)
  <tr id="omitted"><th scope="row" colspan="${columns}" class="muted">${v.t("import.omitted", count)}</th></tr>
@endif
