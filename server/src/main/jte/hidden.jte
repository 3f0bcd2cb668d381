@param Visit v
@param String name
<input type="hidden" name="${name}" value="${v.form().text(name)}">
