package gpucc.sema;

import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What analysis found in one source file. It is not safe for use by several threads. */
public interface TranslationUnit {
  /**
   * A run of host code. {@code context} is the namespace or class whose names it sees; {@code
   * function} names the function whose body it is, or is empty.
   */
  record HostCode(
      List<Token> tokens,
      Entity context,
      String function,
      Consumer<SyntaxWalker> walk,
      boolean inTemplate) {}

  /** One instance of the definition of a host function. */
  interface HostDefinition {
    /**
     * The class or enumeration that follows {@code namesakes} others of its name in the function
     * or, with {@code inLambda}, in a lambda of it; null if there is none, or no telling which.
     */
    @Nullable Entity localType(String name, int namesakes, boolean inLambda);

    /** The function, if device code knows all the types of its signature. */
    @Nullable Function declared();
  }

  Language language();

  Namespace globalNamespace();

  /** The kernels defined here, in source order: non-templates and explicit instantiations. */
  List<Function> kernels();

  /**
   * What relocatable code exports: the user's non-inline device functions, and explicit
   * instantiations.
   */
  List<Function> deviceFunctions();

  /**
   * The device, constant and managed variables of namespaces and classes, in source order,
   * declarations included. Specializations join the list as they are instantiated.
   */
  List<Variable> deviceVariables();

  /**
   * The body of a function that device code needs; null if it has none or has errors. Reports the
   * errors of the function and of all that it reaches, once.
   */
  @Nullable FunctionBody body(Function function);

  /** Like {@link #body}, for the initialiser of a static variable. */
  @Nullable Typed initializer(Variable variable);

  /** Host and host-device function bodies, initialisers, default arguments and opaque text. */
  List<HostCode> hostCode();

  /** Looks {@code name} up as an unqualified name written in a namespace or class. */
  List<Entity> lookup(Entity context, String name);

  /** Looks up {@code context::name}. Constructors are not found. */
  List<Entity> lookupMember(Entity context, String name);

  /**
   * The class, function or variable that a template gives for a full list of arguments (a pack is
   * one {@link TemplateArg.Pack}); null if they do not fit. It reports nothing.
   */
  @Nullable Entity instantiate(Template template, List<TemplateArg> arguments);

  /** Reports the last error in {@link #instantiate} that was more than a mismatch, if any. */
  void reportObstacle();

  /** An incomplete class in place of a type that only the host knows; null if that is unsafe. */
  @Nullable ClassType standIn(Namespace namespace, String name);

  /** The host functions of a name in a namespace or class that these template arguments fit. */
  List<HostDefinition> hostDefinitions(Entity parent, String name, List<TemplateArg> arguments);

  /** Where the definition of a function has its name; null if there is none. */
  @Nullable Span definitionOf(Function function);

  /** A template argument of class or array type. The parts after {@code first} are zero. */
  @Nullable TemplateArg compound(Type type, List<TemplateArg> first);

  /** The classes whose layouts device code has needed. */
  List<ClassType> laidOutClasses();

  SourceMap sourceMap();

  /** The least alignment that a pointer to this type may have, since a typedef can lower it. */
  int leastAlignment(Type type);
}
