@import gg.jte.Content
@import java.util.Map
@param Visit v
@param String name
@param String label
@param Form form = null
@param String hint = null
@param String type = "text"
@param String mode = null
@param String list = null
@param String placeholder = null
@param Map<String, String> options = null
@param Content beside = null
@param boolean required = false
@param boolean readonly = false
@param boolean autofocus = false
!{Form source = form == null ? v.form() : form;}
!{String error = source.error(name);}
!{String describedBy = error != null || hint != null ? "about-" + name : null;}
<div class="field">
  <label for="field-${name}" class="${required ? "required" : null}">${label}</label>
  <div class="control">
    @if(options == null)
      <input id="field-${name}" name="${name}" type="${type}" value="${source.text(name)}" inputmode="${mode}" list="${list}" placeholder="${placeholder}" autocomplete="${type.equals("password") ? "current-password" : "off"}" required="${required}" readonly="${readonly}" autofocus="${autofocus}" aria-invalid="${error == null ? null : "true"}" aria-describedby="${describedBy}">
    @else
      <select id="field-${name}" name="${name}" aria-invalid="${error == null ? null : "true"}" aria-describedby="${describedBy}">
        @template.options(options = options, chosen = source.text(name))
      </select>
    @endif
    ${beside}
  </div>
  @if(describedBy != null)
    <p id="${describedBy}" class="${error != null ? "error" : "hint"}">${error != null ? error : hint}</p>
  @endif
</div>
