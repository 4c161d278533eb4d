package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.sema.abi.Layouts;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Template;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.SourceVariable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the variables of namespaces and classes. */
public final class VariableDeclarations {
  private final DeclarationContext sema;

  VariableDeclarations(DeclarationContext sema) {
    this.sema = sema;
  }

  public static Variable.Memory memoryOf(Specifiers specifiers) {
    if (specifiers.attributes().isEmpty()) return Variable.Memory.HOST;
    if (specifiers.hasAttribute("shared")) return Variable.Memory.SHARED;
    if (specifiers.hasAttribute("managed")) return Variable.Memory.MANAGED;
    if (specifiers.hasAttribute("constant")) return Variable.Memory.CONSTANT;
    return specifiers.hasAttribute("device") ? Variable.Memory.DEVICE : Variable.Memory.HOST;
  }

  /** Such a variable is the device's too, without a word that says so. */
  private static boolean isTextureReference(Type type) {
    return type.unqualified() instanceof ClassType record
        && record.template != null
        && record.span.isBundled()
        && (record.name.equals("texture") || record.name.equals("surface"));
  }

  void declare(Decl.Variable syntax, @Nullable Header header, Declarations.Site site) {
    Scope home = site.scope();
    Name name = syntax.name();
    List<TemplateArgument> written = name.last().arguments();
    if (written != null && isManaged(syntax, home)) {
      throw Problem.UNSUPPORTED.at(syntax.span(), "specializing a __managed__ variable template");
    }
    if (header != null) {
      if (written == null) {
        sema.templates.declare(Template.Kind.VARIABLE, name.text(), header, home);
      } else {
        sema.templates.addPartial(
            sema.templates.primary(Template.Kind.VARIABLE, name, home), header);
      }
      return;
    }
    SourceVariable variable = create(syntax, home, home.owner, site.isExtern());
    variable.isExternC = site.isExternC();
    if (written != null) {
      SourceTemplate template = sema.templates.primary(Template.Kind.VARIABLE, name, home);
      sema.templates.register(
          template, sema.templates.fullArguments(template, written, home, name.span()), variable);
      if (variable.memory == Variable.Memory.HOST) {
        variable.memory = memoryOf(((Decl.Variable) template.header().declaration()).specifiers());
      }
      sema.unit.noteVariable(variable);
      return;
    }
    for (Meaning meaning : Lookup.earlier(name, home)) {
      if (meaning instanceof SourceVariable known
          && known.span.isBundled() == syntax.span().isBundled()) {
        merge(known, variable);
        return;
      }
    }
    home.add(name.text(), variable, syntax.span());
    sema.unit.noteVariable(variable);
  }

  private boolean isManaged(Decl.Variable specialization, Scope home) {
    Header primary =
        sema.templates.primary(Template.Kind.VARIABLE, specialization.name(), home).header();
    return memoryOf(((Decl.Variable) primary.declaration()).specifiers())
        == Variable.Memory.MANAGED;
  }

  /** Makes a static variable from one declaration, without entering it in any scope. */
  public SourceVariable create(Decl.Variable syntax, Scope scope, Entity parent, boolean isExtern) {
    Specifiers specifiers = syntax.specifiers();
    SourceVariable variable =
        new SourceVariable(
            sema, syntax.name().text(), parent, syntax.span(), declaredType(syntax, scope));
    describe(variable, syntax, scope);
    variable.memory = sema.openCl.memoryOf(variable, memoryOf(specifiers));
    if (isTextureReference(variable.type)) variable.memory = Variable.Memory.DEVICE;
    if (variable.memory == Variable.Memory.HOST
        && !variable.isConstexpr
        && sema.unit.defaultsToDevice(syntax.span())) {
      variable.memory = Variable.Memory.DEVICE;
    }
    if (variable.memory != Variable.Memory.HOST && specifiers.has(Specifier.THREAD_LOCAL)) {
      throw Problem.UNSUPPORTED.at(syntax.span(), "thread_local");
    }
    boolean isMember = parent instanceof ClassType;
    boolean isInline = specifiers.has(Specifier.INLINE) || (isMember && variable.isConstexpr);
    boolean declaredExtern = isExtern || specifiers.has(Specifier.EXTERN);
    boolean onlyDeclared =
        declaredExtern || (isMember && !syntax.name().isQualified() && !isInline);
    variable.isDefined =
        syntax.initializer() != null || !onlyDeclared || (declaredExtern && isLibraryTag(variable));
    boolean isInternal =
        variable.isInUnnamedNamespace()
            || (!isMember
                && (specifiers.has(Specifier.STATIC)
                    || (variable.type.isConst()
                        && !variable.type.isVolatile()
                        && !declaredExtern
                        && !isInline
                        && !scope.isTemplated)));
    variable.linkage =
        isInternal
            ? Linkage.INTERNAL
            : isInline || scope.isTemplated ? Linkage.INLINE : Linkage.EXTERNAL;
    if (variable.isDefined) {
      variable.source = new SourceVariable.Source(syntax.initializer(), scope);
    }
    if (Patterns.hasPlaceholder(variable.type)
        || (variable.type instanceof ArrayType array
            && array.length() < 0
            && syntax.initializer() != null)) {
      variable.initializer();
      if (variable.error != null) throw variable.error;
    }
    return variable;
  }

  /**
   * The host's library keeps such objects as {@code std::nothrow} in its binary, but any copy will
   * do.
   */
  private static boolean isLibraryTag(Variable variable) {
    return variable.span.isBundled()
        && variable.type.isConst()
        && variable.type.unqualified() instanceof ClassType type
        && type.tryComplete()
        && Layouts.of(type).isEmpty();
  }

  /** The type of a variable as declared; it may still hold {@code auto} or lack a length. */
  public Type declaredType(Decl.Variable syntax, Scope scope) {
    Type type = sema.guides.resolve(syntax.type(), scope);
    if (type instanceof FunctionType) {
      throw Problem.INVALID_TYPE.at(syntax.span(), "a variable of type", type);
    }
    return syntax.specifiers().has(Specifier.CONSTEXPR) ? type.qualified(Qualifier.CONST) : type;
  }

  public void describe(Variable variable, Decl.Variable syntax, Scope scope) {
    variable.isConstexpr = syntax.specifiers().has(Specifier.CONSTEXPR);
    variable.typedefAlignment = sema.attributes.typedefAlignment(syntax.type(), scope);
    variable.isMarkedUsed = syntax.specifiers().hasAttribute("used");
    variable.alignment = sema.attributes.alignment(syntax.specifiers(), syntax.type(), scope);
  }

  private void merge(SourceVariable known, SourceVariable variable) {
    boolean completes =
        known.type instanceof ArrayType one
            && variable.type instanceof ArrayType other
            && one.element().equals(other.element())
            && (one.length() < 0 || other.length() < 0);
    if (!completes && !known.type.equals(variable.type)) {
      throw Problem.CONFLICTING_TYPES
          .at(variable.span, variable.name)
          .withNote(known.span, Problem.NOTE_PREVIOUS);
    }
    if (known.type instanceof ArrayType array && array.length() < 0) known.type = variable.type;
    known.alignment = Math.max(known.alignment, variable.alignment);
    known.isMarkedUsed |= variable.isMarkedUsed;
    if (known.memory == Variable.Memory.HOST && variable.memory != Variable.Memory.HOST) {
      known.memory = variable.memory;
      sema.unit.noteVariable(known);
    }
    SourceVariable.Source source = variable.source;
    if (source == null || (known.isDefined && source.syntax() == null)) return;
    if (known.isDefined && !(known.parent instanceof ClassType)) {
      throw Problem.REDEFINITION
          .at(variable.span, variable.name)
          .withNote(known.span, Problem.NOTE_PREVIOUS);
    }
    known.isDefined = true;
    known.isConstexpr |= variable.isConstexpr;
    known.source = source;
    if (variable.linkage == Linkage.INLINE) known.linkage = Linkage.INLINE;
  }

  /** Looks for the definition of a variable that is only declared so far. */
  public void findDefinition(SourceVariable variable) {
    if (variable.source != null) return;
    if (variable.parent instanceof Namespace namespace) {
      sema.unit.scopeOf(namespace).find(variable.name, Scope.EVERYWHERE);
    } else if (variable.parent instanceof SourceClass owner && owner.isTemplated()) {
      for (OutOfLine.Bound bound : sema.outOfLine.find(variable.name, owner)) {
        if (bound.declaration() instanceof Decl.Variable syntax) {
          merge(variable, create(syntax, bound.scope(), owner, false));
        }
      }
    }
  }

  public void analyseInitializer(SourceVariable variable) {
    findDefinition(variable);
    SourceVariable.Source source = variable.source;
    if (source == null) return;
    sema.unit.enter(variable.span);

    try {
      sema.unit.at(
          source.syntax() == null ? variable.span : source.syntax().span(),
          source.scope(),
          () -> {
            sema.viewedFrom(source.scope())
                .initializers
                .initialize(variable, source.syntax(), source.scope());
            return variable;
          });
    } finally {

      sema.unit.leave();
    }
  }
}
