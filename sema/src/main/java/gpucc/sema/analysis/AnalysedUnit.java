package gpucc.sema.analysis;

import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.source.Span;
import gpucc.sema.Language;
import gpucc.sema.TranslationUnit;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.template.Deduction;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The analyser as the rest of the compiler sees it. */
public final class AnalysedUnit implements TranslationUnit {
  private final Analyzer sema;
  private final SyntaxTree tree;
  private final Reachability reachability;
  private @Nullable HostDefinitions hostDefinitions;
  private @Nullable SemanticError obstacle;

  private AnalysedUnit(SyntaxTree tree, Language language, Diagnostics diagnostics) {
    this.tree = tree;
    this.sema = new Analyzer(tree, language, diagnostics);
    this.reachability = new Reachability(sema, tree.tokens());
  }

  public static TranslationUnit of(SyntaxTree tree, Language language, Diagnostics diagnostics) {
    AnalysedUnit unit = new AnalysedUnit(tree, language, diagnostics);
    unit.check();
    return unit;
  }

  private void check() {
    sema.declarations.declareFile(tree.declarations());
    // Defining one class may turn up others, nested in it.
    for (int i = 0; i < sema.unit.deviceClasses.size(); i++) {
      sema.classes.define(sema.unit.deviceClasses.get(i));
    }
    for (Variable variable : deviceVariables()) initializer(variable);
    for (SourceFunction function : inSourceOrder(sema.unit.definitions)) {
      boolean mayWait = function.linkage != Linkage.EXTERNAL && function.span.isInLibrary();
      if (function.target == Function.Target.KERNEL
          || (function.target == Function.Target.DEVICE && !mayWait)) {
        reachability.check(function, sema.unit.instantiationPoints.get(function));
      }
    }
  }

  private static <T extends Entity> List<T> inSourceOrder(List<T> entities) {
    List<T> sorted = new ArrayList<>(entities);
    sorted.sort(
        (one, other) -> Integer.compare(Scope.position(one.span), Scope.position(other.span)));
    return sorted;
  }

  @Override
  public Language language() {
    return sema.language;
  }

  @Override
  public Namespace globalNamespace() {
    return (Namespace) sema.global.owner;
  }

  @Override
  public List<Function> kernels() {
    List<Function> kernels = new ArrayList<>(inSourceOrder(sema.unit.definitions));
    kernels.removeIf(function -> function.target != Function.Target.KERNEL);
    return kernels;
  }

  @Override
  public List<Function> deviceFunctions() {
    List<Function> functions = new ArrayList<>(inSourceOrder(sema.unit.definitions));
    functions.removeIf(
        function ->
            function.linkage != Linkage.EXTERNAL
                && !sema.unit.instantiationPoints.containsKey(function));
    functions.addAll(sema.instantiatedMembers.all());
    functions.removeIf(
        function ->
            function.linkage == Linkage.INTERNAL
                || (function.target != Function.Target.DEVICE
                    && function.target != Function.Target.HOST_DEVICE));
    return functions;
  }

  @Override
  public List<Variable> deviceVariables() {
    return inSourceOrder(sema.unit.deviceVariables);
  }

  @Override
  public @Nullable FunctionBody body(Function function) {
    reachability.check((SourceFunction) function, null);
    return function.body();
  }

  @Override
  public @Nullable Typed initializer(Variable variable) {
    reachability.check(variable);
    return variable.initializer();
  }

  @Override
  public List<HostCode> hostCode() {
    return new HostCodeCollector(sema).collect(tree.declarations());
  }

  @Override
  public List<Entity> lookup(Entity context, String name) {
    try {
      return entities(
          sema.lookup.unqualified(
              name,
              sema.lookup.scopeOf(context, context.span),
              Scope.EVERYWHERE,
              true,
              Lookup.Want.ANY));
    } catch (SemanticError unknown) {
      return context.parent == null ? List.of() : lookup(context.parent, name);
    }
  }

  @Override
  public List<Entity> lookupMember(Entity context, String name) {
    if (!(context instanceof Namespace || context instanceof Type)) return List.of();
    try {
      return entities(
          sema.lookup.member(context, name, context.span, Scope.EVERYWHERE, Lookup.Want.ANY));
    } catch (SemanticError unknown) {
      return List.of();
    }
  }

  @Override
  public @Nullable ClassType standIn(Namespace namespace, String name) {
    return sema.standIns.of(namespace, name, namespace.span);
  }

  private static List<Entity> entities(List<Meaning> meanings) {
    List<Entity> entities = new ArrayList<>();
    for (Meaning meaning : meanings) {
      if (meaning instanceof Entity entity) entities.add(entity);
    }
    return entities;
  }

  @Override
  public @Nullable Entity instantiate(Template template, List<TemplateArg> arguments) {
    SourceTemplate source = (SourceTemplate) template;
    source.readAllDeclarations();
    List<TemplateParameter> parameters = source.parameters();
    if (arguments.size() != parameters.size()) return null;
    try {
      Deduction given = new Deduction(parameters);
      for (int i = 0; i < arguments.size(); i++) {
        if (parameters.get(i).isPack() != arguments.get(i) instanceof TemplateArg.Pack) return null;
        given.found[i] = arguments.get(i);
      }
      List<TemplateArg> converted =
          sema.templateArguments.finish(source.headers, given, template.span);
      return switch (template.kind) {
        case CLASS -> sema.templates.classOf(source, converted);
        case FUNCTION -> {
          SourceFunction function = sema.templates.function(source, converted);
          function.isDefined();
          for (Type parameter : function.type.parameters()) sema.classes.define(parameter);
          yield function;
        }
        case VARIABLE -> sema.templates.variable(source, converted, template.span);
        case ALIAS, CONCEPT -> null;
      };
    } catch (SemanticError mismatch) {
      if (mismatch.isHard()) obstacle = mismatch;
      return null;
    }
  }

  @Override
  public int leastAlignment(Type type) {
    return sema.attributes.leastAlignment(type);
  }

  @Override
  public List<HostDefinition> hostDefinitions(
      Entity parent, String name, List<TemplateArg> arguments) {
    if (hostDefinitions == null) hostDefinitions = new HostDefinitions(sema, tree.declarations());
    return hostDefinitions.find(parent, name, arguments);
  }

  @Override
  public @Nullable Span definitionOf(Function function) {
    SourceFunction.Declaration definition =
        function.isDefined() ? ((SourceFunction) function).definition : null;
    return definition == null ? null : definition.syntax().span();
  }

  @Override
  public @Nullable TemplateArg compound(Type type, List<TemplateArg> first) {
    try {
      return sema.structural.compound(type, first, Span.NONE);
    } catch (SemanticError incomplete) {
      return null;
    }
  }

  @Override
  public List<ClassType> laidOutClasses() {
    List<ClassType> classes = new ArrayList<>(sema.unit.classes);
    classes.removeIf(type -> type.layout == null);
    return classes;
  }

  @Override
  public SourceMap sourceMap() {
    return tree.map();
  }

  @Override
  public void reportObstacle() {
    sema.unit.report(obstacle);
    obstacle = null;
  }
}
