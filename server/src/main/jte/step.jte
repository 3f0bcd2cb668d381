@param String id
@param String label
@param long count
@param long whole
@param String note = null
<div>
  <dt>${label}</dt>
  <dd class="n">@if(note != null)<span class="muted">${note}</span> @endif<b id="${id}">${Formats.number(count)}</b></dd>
  <dd class="length"><svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true"><rect height="1" width="${Formats.width(count == 0 ? 0 : Math.max(200 * count, whole), 200 * whole)}"></rect></svg></dd>
</div>
