// Writes the Java side of a list of C functions. The C++ compiler supplies every type, size and offset.
#pragma once
#include <cctype>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

// The Java record of a structure. Pointers to others are opaque.
template <class T> constexpr const char *record_of = nullptr;

template <class T> constexpr bool is_number = std::is_integral_v<T> || std::is_enum_v<T> || std::is_pointer_v<T>;

// A Java type, and how a value of it is read: `before`, an address, `after`.
struct JavaType {
  std::string name, before, after;

  std::string read(const std::string &address) const { return before + address + after; }
};

template <class T> JavaType java_type() {
  using Target = std::remove_pointer_t<T>;
  auto wrapped = [](const std::string &name) { return JavaType{name, "new " + name + "(NativeMemory.getLong(", "))"}; };
  if constexpr (std::is_pointer_v<T> && record_of<std::remove_cv_t<Target>> != nullptr) {
    return wrapped(record_of<std::remove_cv_t<Target>>);
  } else if constexpr (std::is_pointer_v<T> && std::is_same_v<std::remove_cv_t<Target>, char>) {
    return wrapped("CharPointer");
  } else if constexpr (std::is_same_v<T, float *>) {
    return wrapped("FloatPointer");
  } else if constexpr (std::is_pointer_v<T> && is_number<Target>) {
    static_assert(sizeof(Target) == 4 || sizeof(Target) == 8);
    return wrapped(sizeof(Target) == 4 ? "IntPointer" : "LongPointer");
  } else {
    static_assert(is_number<T> && (sizeof(T) >= 4 || std::is_unsigned_v<T>), "this type has no Java form");
    if (sizeof(T) == 8) return {"long", "NativeMemory.getLong(", ")"};
    return {"int", "NativeMemory.get(", ", " + std::to_string(sizeof(T)) + ")"};
  }
}

class Bindings {
 public:
  Bindings(const std::string &root, const std::string &package) : package(package) {
    std::string path = package;
    for (char &c : path) c = c == '.' ? '/' : c;
    directory = std::filesystem::path(root) / path;
  }

  // The function's number is the count of those before it. `names` is "(a, b)".
  template <class Result, class... Parameters>
  void function(const std::string &part, const std::string &name, Result (*)(Parameters...), std::string names) {
    for (char &c : names) c = std::isalnum(c) ? c : ' ';
    std::istringstream words(names);
    std::string parameters, arguments, word;
    int index = 0;
    for (const JavaType &type : std::vector<JavaType>{java_type<Parameters>()...}) {
      words >> word;
      const char *comma = index ? ", " : "";
      parameters += comma + type.name + " " + word;
      arguments += comma + type.read("NativeMemory.getLong(table + " + std::to_string(sizeof(void *) * index++) + ")");
    }
    parts[part] += "  void " + name + "(" + parameters + ");\n";
    cases += "      case " + std::to_string(functions++) + " -> " + lower(part) + "." + name + "(" + arguments + ");\n";
  }

  template <class Structure, class T> void field(const std::string &name, size_t offset) {
    using Element = std::remove_extent_t<T>;
    std::string &body = records[record_of<Structure>], at = "address + " + std::to_string(offset), setter = "set" + upper(name);
    if (body.empty()) body = "  public static final int BYTES = " + std::to_string(sizeof(Structure)) + ";\n";
    if constexpr (std::is_array_v<T> && std::is_same_v<Element, char>) {
      body += "  public void " + setter + "(String value) { new CharPointer(" + at + ").set(value, " + std::to_string(sizeof(T)) + "); }\n";
    } else {
      static_assert(sizeof(Element) == 4 || sizeof(Element) == 8);
      std::string type = sizeof(Element) == 4 ? "int" : "long", index = std::is_array_v<T> ? "int index" : "";
      if (std::is_array_v<T>) at += " + " + std::to_string(sizeof(Element)) + "L * index";
      body += "  public " + type + " " + name + "(" + index + ") { return NativeMemory.get" + upper(type) + "(" + at + "); }\n";
      body += "  public void " + setter + "(" + (index.empty() ? "" : index + ", ") + type + " value) { NativeMemory.put" + upper(type) +
              "(" + at + ", value); }\n";
    }
  }

  void constant(const std::string &name, int value) {
    constants += "  public static final int " + capitals(name) + " = " + std::to_string(value) + ";\n";
  }

  void write() const {
    std::string members;
    for (const auto &[part, methods] : parts) {
      write(part + "Calls", "public interface " + part + "Calls {\n" + methods + "}\n");
      members += (members.empty() ? "" : ", ") + part + "Calls " + lower(part);
    }
    write("Dispatcher", "public record Dispatcher(" + members + ") {\n  public void call(int function, long table) {\n" +
                            "    switch (function) {\n" + cases +
                            "      default -> throw new IllegalArgumentException(\"no function \" + function);\n    }\n  }\n}\n");
    for (const auto &[name, body] : records) write(name, "public record " + name + "(long address) {\n" + body + "}\n");
    write("Constants", "public final class Constants {\n" + constants + "  private Constants() {}\n}\n");
  }

  // A file that would not change keeps its time, so that nothing is compiled again.
  void write(const std::string &type, const std::string &declaration) const {
    std::string text = "// Generated from the C declarations.\npackage " + package +
                       ";\n\nimport gpucc.emulator.memory.NativeMemory;\nimport gpucc.runtime.pointer.*;\n\n" + declaration;
    std::filesystem::create_directories(directory);
    std::filesystem::path file = directory / (type + ".java");
    std::ostringstream old;
    old << std::ifstream(file).rdbuf();
    if (old.str() == text) return;
    std::ofstream out(file);
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out << text << std::flush;
  }

  // OutOfMemory gives OUT_OF_MEMORY, and ECCError gives ECC_ERROR.
  static std::string capitals(const std::string &name) {
    std::string words;
    for (size_t i = 0; i < name.size(); i++) {
      if (i > 0 && std::isupper(name[i]) && name[i - 1] != '_' && (std::islower(name[i - 1]) || std::islower(name[i + 1]))) words += '_';
      words += std::toupper(name[i]);
    }
    return words;
  }

 private:
  static std::string upper(std::string name) { return name[0] = std::toupper(name[0]), name; }
  static std::string lower(std::string name) { return name[0] = std::tolower(name[0]), name; }

  std::filesystem::path directory;
  std::string package, cases, constants;
  std::map<std::string, std::string> parts, records;
  int functions = 0;
};

// These need a variable named `bindings`.
#define FUNCTION(part, symbol, parameters, arguments) bindings.function(#part, #symbol, (int(*) parameters) nullptr, #arguments);
#define FIELD(structure, name) bindings.field<structure, decltype(structure::name)>(#name, offsetof(structure, name));
#define CONSTANT(name) bindings.constant(#name, name);
