@param Visit v
@param dev.doorbuster.Note note
<%-- The key is known to be true, and the actor is whatever was typed or sent. --%>
${note.key() == null ? v.label("role", note.role()) : note.key()}
@if(note.actor() != null)<small>${v.t("history.actor", note.actor())}</small>@endif
