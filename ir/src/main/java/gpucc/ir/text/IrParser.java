package gpucc.ir.text;

import gpucc.ir.Attributes;
import gpucc.ir.CallingConvention;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Intrinsic;
import gpucc.ir.InvalidIrException;
import gpucc.ir.Linkage;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.Signature;
import gpucc.ir.Type;
import gpucc.ir.Verifier;
import gpucc.ir.Visibility;
import gpucc.ir.text.Tokens.Kind;
import gpucc.ir.text.Tokens.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads LLVM's text as clang writes it for amdgcn, and the typed pointers of older versions. A
 * first sweep declares every symbol; a second one reads initialisers and bodies.
 */
public final class IrParser {
  private static final Set<String> IGNORED_PREFIXES =
      Set.of(
          "dso_local",
          "dso_preemptable",
          "local_unnamed_addr",
          "ccc",
          "fastcc",
          "coldcc",
          "spir_func");
  private static final Set<String> IGNORED_METADATA =
      Set.of("dbg", "llvm.dbg.cu", "llvm.ident", "llvm.errno.tbaa", "llvm.module.flags");

  private record Pending(Global global, int position, List<String> parameterNames) {}

  /** What comes before a symbol's type. */
  private static final class Prefix {
    Linkage linkage = Linkage.EXTERNAL;
    Visibility visibility = Visibility.DEFAULT;
    boolean declared;
    boolean kernel;
    boolean unnamedAddress;
    boolean externallyInitialized;
    int addressSpace;
  }

  private final Tokens in;
  private final TermParser terms;
  private final List<Global> globals = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private final List<Integer> aliases = new ArrayList<>();
  private final List<Integer> namedMetadata = new ArrayList<>();
  private final Module scratch;
  private String sourceName;
  private String triple = Module.AMDGCN;

  private IrParser(String text, String fileName) {
    in = new Tokens(text, fileName);
    terms = new TermParser(in);
    scratch = new Module(fileName, triple);
    sourceName = fileName;
  }

  /**
   * Parses and verifies a module.
   *
   * @param text the file's bytes, one in each character
   * @throws CompileException at the first thing that is wrong or not supported
   */
  public static Module parse(String text, String fileName) {
    Module module = new IrParser(text, fileName).module();
    try {
      Verifier.verify(module);
    } catch (InvalidIrException e) {
      throw new CompileException(e.location(), e.rule());
    }
    if (text.contains(Intrinsic.FAKE_USE.llvmName())) MaskBrackets.upgrade(module);
    return module;
  }

  private Module module() {
    while (!in.at(Kind.END)) declare();
    for (int position : aliases) alias(position);
    Module module = new Module(sourceName, triple);
    for (Pending item : pending) {
      in.position = item.position();
      if (item.global() instanceof Function function) functionRest(function, item.parameterNames());
      else variableRest((GlobalVariable) item.global());
    }
    for (Global global : globals) {
      if (!global.name().startsWith("llvm.")) {
        module.add(global);
      } else if (global instanceof GlobalVariable array) {
        specialArray(array, module);
      }
    }
    for (int position : namedMetadata) {
      in.position = position;
      String name = in.next().text();
      in.expect("=");
      List<Metadata.Node> nodes = new ArrayList<>();
      for (Metadata item : terms.node().items()) {
        if (item instanceof Metadata.Node node) nodes.add(node);
      }
      module.metadata().put(name, nodes);
    }
    return module;
  }

  private void declare() {
    int start = in.position;
    Token token = in.next();
    if (token.is("define") || token.is("declare")) {
      functionHead(token.is("define"));
    } else if (token.kind() == Kind.GLOBAL) {
      variableHead(token, start);
    } else if (token.is("source_filename")) {
      in.expect("=");
      sourceName = in.expect(Kind.STRING, "a file name");
    } else if (token.is("target") && in.accept("triple")) {
      in.expect("=");
      triple = in.expect(Kind.STRING, "a target triple");
    } else if (token.kind() == Kind.METADATA && in.peek().is("=") && !token.text().isEmpty()) {
      boolean numbered = Character.isDigit(token.text().charAt(0));
      if (!numbered && !IGNORED_METADATA.contains(token.text())) namedMetadata.add(start);
      in.skipLine();
    } else if (token.is("target") || token.is("attributes") || in.peek().is("=")) {
      in.skipLine();
    } else {
      throw in.error(token, "expected a function, a variable or a type definition");
    }
  }

  private Prefix prefix() {
    Prefix prefix = new Prefix();
    while (in.at(Kind.WORD)) {
      if (in.peek().is("addrspace")) {
        prefix.addressSpace = terms.addressSpace();
        continue;
      }
      String word = in.peek().text();
      Linkage linkage = Spelling.byKeyword(Linkage.values(), word);
      Visibility visibility = Spelling.byKeyword(Visibility.values(), word);
      if (linkage != null) {
        prefix.linkage = linkage;
        prefix.declared = linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK;
      } else if (visibility != null) {
        prefix.visibility = visibility;
      } else if (word.equals("amdgpu_kernel") || word.equals("spir_kernel")) {
        prefix.kernel = true;
      } else if (word.equals("unnamed_addr")) {
        prefix.unnamedAddress = true;
      } else if (word.equals("externally_initialized")) {
        prefix.externallyInitialized = true;
      } else if (!IGNORED_PREFIXES.contains(word)) {
        break;
      }
      in.next();
    }
    return prefix;
  }

  private void register(Global global, Token name, Prefix prefix) {
    global.setLinkage(prefix.linkage);
    global.setVisibility(prefix.visibility);
    global.setUnnamedAddress(prefix.unnamedAddress);
    global.setLocation(in.location(name));
    globals.add(global);
    terms.symbols.put(name.text(), global);
  }

  private String freshName(Token name) {
    if (name.kind() != Kind.GLOBAL) throw in.error(name, "expected a name that starts with '@'");
    if (scratch.global(name.text()) != null) {
      throw in.error(name, "redefinition of '@" + name.text() + "'");
    }
    return name.text();
  }

  private void variableHead(Token name, int start) {
    in.expect("=");
    Prefix prefix = prefix();
    if (in.accept("alias")) {
      aliases.add(start);
    } else {
      boolean readOnly = in.accept("constant");
      if (!readOnly) in.expect("global");
      GlobalVariable variable =
          scratch.addVariable(freshName(name), terms.type(), prefix.addressSpace);
      variable.setReadOnly(readOnly);
      variable.setExternallyInitialized(prefix.externallyInitialized);
      if (!prefix.declared) variable.setInitializer(Constant.undef(variable.valueType()));
      register(variable, name, prefix);
      pending.add(new Pending(variable, in.position, List.of()));
    }
    in.skipLine();
  }

  private void alias(int position) {
    in.position = position;
    String name = in.next().text();
    while (!in.accept(",")) in.skipBalanced();
    terms.symbols.put(name, terms.typedConstant());
  }

  private void variableRest(GlobalVariable variable) {
    if (!variable.isDeclaration()) variable.setInitializer(terms.constant(variable.valueType()));
    while (in.lineContinues()) {
      if (!in.accept(",") && !placement(variable)) in.skipBalanced();
    }
  }

  /** One property that variables and functions have in common. */
  private boolean placement(Global global) {
    if (in.accept("section")) {
      global.setSection(in.expect(Kind.STRING, "a section name"));
    } else if (in.accept("align")) {
      global.setAlignment(in.alignment());
    } else if (in.accept("comdat")) {
      global.setComdat(in.accept("(") ? in.expect(Kind.COMDAT, "a comdat") : global.name());
      in.accept(")");
    } else if (in.accept("unnamed_addr")) {
      global.setUnnamedAddress(true);
    } else if (in.at(Kind.METADATA)) {
      String name = in.next().text();
      Metadata.Node node = terms.node();
      if (!IGNORED_METADATA.contains(name)) global.metadata().put(name, node);
    } else {
      return false;
    }
    return true;
  }

  private void functionHead(boolean hasBody) {
    while (in.at(Kind.METADATA)) in.next();
    if (!hasBody && declaresIntrinsic()) {
      in.skipLine();
      return;
    }
    Prefix prefix = prefix();
    Attributes resultAttributes = terms.valueAttributes();
    Type result = terms.type();
    Token name = in.next();
    in.expect("(");
    List<Type> types = new ArrayList<>();
    List<Attributes> attributes = new ArrayList<>();
    List<String> names = new ArrayList<>();
    boolean variadic = false;
    while (!in.accept(")")) {
      if (!types.isEmpty()) in.expect(",");
      variadic = in.accept("...");
      if (variadic) continue;
      types.add(terms.type());
      attributes.add(terms.valueAttributes());
      names.add(in.at(Kind.LOCAL) ? in.next().text() : "");
    }
    Function function =
        scratch.addFunction(freshName(name), new Signature(result, types, variadic));
    for (int i = 0; i < types.size(); i++) function.argument(i).setAttributes(attributes.get(i));
    function.setReturnAttributes(resultAttributes);
    if (prefix.kernel) function.setConvention(CallingConvention.KERNEL);
    register(function, name, prefix);
    pending.add(new Pending(function, in.position, names));
    if (hasBody) {
      function.addBlock("");
      while (!in.peek().is("{")) in.skipBalanced();
      in.skipBalanced();
    } else {
      in.skipLine();
    }
  }

  private boolean declaresIntrinsic() {
    int distance = 0;
    while (in.peek(distance).kind() != Kind.GLOBAL && in.peek(distance).kind() != Kind.END) {
      distance++;
    }
    return in.peek(distance).text().startsWith("llvm.");
  }

  private void functionRest(Function function, List<String> parameterNames) {
    boolean hasBody = !function.isDeclaration();
    while (hasBody ? !in.accept("{") : in.lineContinues()) {
      if (!placement(function)) function.setAttributes(terms.attribute(function.attributes()));
    }
    if (hasBody) new BodyParser(in, terms, function).parse(parameterNames);
  }

  private static void specialArray(GlobalVariable array, Module module) {
    if (!(array.initializer() instanceof Constant.Aggregate entries)) return;
    for (Constant entry : entries.members()) {
      Constant target = entry instanceof Constant.Address address ? address.base() : entry;
      if (target instanceof Global used) {
        if (!module.compilerUsed().contains(used)) module.compilerUsed().add(used);
      } else if (array.name().equals("llvm.global_ctors")
          && entry.type().memberCount() > 1
          && entry.member(0) instanceof Constant.Int priority
          && entry.member(1) instanceof Function function) {
        module.constructors().add(new Module.Constructor((int) priority.value(), function));
      } else {
        throw new CompileException(array.location(), "'" + array + "' is not supported");
      }
    }
  }
}
