package gpucc.sema.lookup;

import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Classes;
import gpucc.sema.scope.SourceClass;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The classes and namespaces that argument-dependent lookup searches for some types. */
final class AssociatedEntities {
  final Set<Entity> entities = new LinkedHashSet<>();

  private final Classes classes;
  private final Set<ClassType> visited = new HashSet<>();

  AssociatedEntities(Classes classes) {
    this.classes = classes;
  }

  void addFor(Type type) {
    switch (type.unqualified()) {
      case PointerType pointer -> addFor(pointer.pointee());
      case ReferenceType reference -> addFor(reference.referent());
      case ArrayType array -> addFor(array.element());
      case MemberPointerType pointer -> {
        addFor(pointer.owner());
        addFor(pointer.member());
      }
      case FunctionType function -> {
        addFor(function.result());
        for (Type parameter : function.parameters()) addFor(parameter);
      }
      case EnumType enumeration -> addParents(enumeration);
      case SourceClass owner when visited.add(owner) -> {
        classes.define(owner);
        addWithBases(owner);
        addForArguments(owner.templateArguments);
      }
      default -> {}
    }
  }

  /** The template arguments of bases do not count: they could go on for ever. */
  private void addWithBases(ClassType type) {
    entities.add(type);
    addParents(type);
    for (ClassType.Base base : type.bases) addWithBases(base.type());
  }

  private void addForArguments(List<TemplateArg> arguments) {
    for (TemplateArg argument : arguments) {
      if (argument instanceof TemplateArg.OfType(Type type)) addFor(type);
      if (argument instanceof TemplateArg.OfTemplate(Template template)) addParents(template);
      if (argument instanceof TemplateArg.Pack(var elements)) addForArguments(elements);
    }
  }

  private void addParents(Entity entity) {
    for (Entity parent = entity.parent; parent != null; parent = parent.parent) {
      entities.add(parent);
      if (parent instanceof Namespace namespace && !namespace.isInline) return;
    }
  }
}
