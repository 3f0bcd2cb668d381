@param Visit v
<input type="hidden" name="csrf" value="${v.csrf()}">
