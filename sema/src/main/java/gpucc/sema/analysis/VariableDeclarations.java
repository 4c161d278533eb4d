package gpucc.sema.analysis;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Template;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the variables of namespaces and classes, and initialises variables of every kind. */
final class VariableDeclarations {
  private final Analyzer sema;

  VariableDeclarations(Analyzer sema) {
    this.sema = sema;
  }

  static Variable.Memory memoryOf(Specifiers specifiers) {
    if (specifiers.attributes().isEmpty()) return Variable.Memory.HOST;
    if (specifiers.hasAttribute("shared")) return Variable.Memory.SHARED;
    if (specifiers.hasAttribute("managed")) return Variable.Memory.MANAGED;
    if (specifiers.hasAttribute("constant")) return Variable.Memory.CONSTANT;
    return specifiers.hasAttribute("device") ? Variable.Memory.DEVICE : Variable.Memory.HOST;
  }

  void declare(Decl.Variable syntax, @Nullable Header header, Declarations.Site site) {
    Scope home = site.scope();
    Name name = syntax.name();
    List<TemplateArgument> written = name.last().arguments();
    if (header != null) {
      if (memoryOf(syntax.specifiers()) == Variable.Memory.MANAGED) {
        throw Problem.UNSUPPORTED.at(syntax.span(), "a __managed__ variable template");
      }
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
      sema.noteVariable(variable);
      return;
    }
    for (Meaning meaning : sema.declarations.earlier(name, home)) {
      if (meaning instanceof SourceVariable known
          && known.span.isBundled() == syntax.span().isBundled()) {
        merge(known, variable);
        return;
      }
    }
    home.add(name.text(), variable, syntax.span());
    sema.noteVariable(variable);
  }

  /** Makes a static variable from one declaration, without entering it in any scope. */
  SourceVariable create(Decl.Variable syntax, Scope scope, Entity parent, boolean isExtern) {
    Specifiers specifiers = syntax.specifiers();
    SourceVariable variable =
        new SourceVariable(
            sema, syntax.name().text(), parent, syntax.span(), declaredType(syntax, scope));
    describe(variable, syntax, scope);
    variable.memory = sema.openCl.memoryOf(variable, memoryOf(specifiers));
    if (variable.memory != Variable.Memory.HOST && specifiers.has(Specifier.THREAD_LOCAL)) {
      throw Problem.UNSUPPORTED.at(syntax.span(), "thread_local");
    }
    boolean isMember = parent instanceof ClassType;
    boolean isInline = specifiers.has(Specifier.INLINE) || (isMember && variable.isConstexpr);
    boolean declaredExtern = isExtern || specifiers.has(Specifier.EXTERN);
    boolean onlyDeclared =
        declaredExtern || (isMember && !syntax.name().isQualified() && !isInline);
    variable.isDefined = syntax.initializer() != null || !onlyDeclared;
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

  /** The type of a variable as declared; it may still hold {@code auto} or lack a length. */
  Type declaredType(Decl.Variable syntax, Scope scope) {
    Type type = sema.guides.resolve(syntax.type(), scope);
    if (type instanceof FunctionType) {
      throw Problem.INVALID_TYPE.at(syntax.span(), "a variable of type", type);
    }
    return syntax.specifiers().has(Specifier.CONSTEXPR) ? type.qualified(Qualifier.CONST) : type;
  }

  void describe(Variable variable, Decl.Variable syntax, Scope scope) {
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
      sema.noteVariable(known);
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
  void findDefinition(SourceVariable variable) {
    if (variable.source != null) return;
    if (variable.parent instanceof Namespace namespace) {
      sema.scopeOf(namespace).find(variable.name, Scope.EVERYWHERE);
    } else if (variable.parent instanceof SourceClass owner && owner.isTemplated()) {
      for (OutOfLine.Bound bound : sema.outOfLine.find(variable.name, owner)) {
        if (bound.declaration() instanceof Decl.Variable syntax) {
          merge(variable, create(syntax, bound.scope(), owner, false));
        }
      }
    }
  }

  void analyseInitializer(SourceVariable variable) {
    findDefinition(variable);
    SourceVariable.Source source = variable.source;
    if (source == null) return;
    sema.enter(variable.span);
    Scope outer = sema.viewer;
    sema.viewer = source.scope();
    try {
      initialize(variable, source.syntax(), source.scope());
    } finally {
      sema.viewer = outer;
      sema.leave();
    }
  }

  /** Completes a variable's type from its initialiser, and gives it that initialiser. */
  void initialize(Variable variable, @Nullable Initializer syntax, Scope scope) {
    if (syntax == null) {
      if (variable.type.unqualified() instanceof DependentType.Deduced) {
        variable.type =
            sema.guides.complete(
                variable.type,
                new Initialization.Source(
                    variable.span, List.of(), Initialization.Source.Syntax.PARENTHESES),
                null);
      }
      boolean isLocalConstant =
          variable.storage == Variable.Storage.AUTOMATIC
              && variable.type.isConst()
              && variable.type.isScalar()
              && !sema.language.isOpenCl();
      if (Patterns.hasPlaceholder(variable.type)
          || variable.type.isReference()
          || isLocalConstant) {
        throw Problem.NEEDS_INITIALIZER.at(variable.span, variable.name, variable.type);
      }
      sema.classes.requireConcrete(variable.type, variable.span);
      // As with nvcc, no constructor runs for shared memory.
      if (variable.memory != Variable.Memory.SHARED) {
        finish(variable, sema.initialization.byDefault(variable.type, variable.span));
      }
      return;
    }
    if (variable.memory == Variable.Memory.SHARED) {
      throw Problem.SHARED_INITIALIZER.at(syntax.span());
    }
    initialize(variable, sema.initialization.analyse(syntax, scope), soleExpression(syntax));
  }

  /** How the expression is written matters to {@code decltype(auto)}. */
  private static @Nullable Expr soleExpression(Initializer syntax) {
    List<Expr> all =
        switch (syntax) {
          case Initializer.Copy copy -> List.of(copy.value());
          case Initializer.Direct direct -> direct.arguments();
          case Initializer.Braced braced -> braced.list().elements();
        };
    return all.size() == 1 ? all.getFirst() : null;
  }

  void initialize(Variable variable, Initialization.Source source, @Nullable Expr syntax) {
    variable.type = sema.guides.complete(variable.type, source, syntax);
    boolean lacksLength = variable.type instanceof ArrayType array && array.length() < 0;
    if (!variable.type.isReference()) {
      sema.classes.requireConcrete(
          lacksLength ? variable.type.innermostElement() : variable.type, variable.span);
    }
    Typed value = sema.initialization.from(variable.type, source);
    if (variable.type instanceof ArrayType array && lacksLength) {
      variable.type = new ArrayType(array.element(), ((ArrayType) value.type()).length());
    }
    finish(variable, value);
  }

  private static void finish(Variable variable, Typed value) {
    if (!(value instanceof Typed.Uninitialized)) {
      variable.setInitializer(Lifetimes.extend(value));
    }
  }
}
