package gpucc.sema.model;

/** What a name can stand for: an entity, a template's argument, or a helper of the analyser. */
public interface Meaning {}
