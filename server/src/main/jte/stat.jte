@param String id
@param String label
@param String value
@param String note = null
<div class="card stat ${id}">
  <dt>${label}</dt>
  <dd id="${id}" class="figure">${value}</dd>
  @if(note != null)
    <dd class="muted">${note}</dd>
  @endif
</div>
