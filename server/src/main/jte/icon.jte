@param String name
<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="${Icons.path(name)}"></path></svg>
