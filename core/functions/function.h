#pragma once

#include "core/base/diagnostic.h"
#include "core/functions/catalogue.h"
#include "core/values/schema.h"
#include "core/values/value.h"

/// An entry of the catalogue. To add a function, write its body and list it at the end of the same file.
namespace pigscope::functions {

using namespace values;

class Call;

inline constexpr QStringView builtinPackage = u"org.apache.pig.builtin.";

/// Arguments that a function takes, and the class that Pig calls for them.
struct Signature {
    /// `Unknown` takes any type.
    QList<DataType> parameters;
    /// The one column of the bag, if it matters.
    DataType element = DataType::Unknown;
    /// A class of its own, such as `LongSum`, and what that gives.
    const char* variant = nullptr;
    DataType result = DataType::Unknown;
    /// Whether Pig considers it when it picks a class for a call.
    bool isOffered = true;

    [[nodiscard]] Signature by(const char* className, DataType resultType) const {
        return {parameters, element, className, resultType, isOffered};
    }
    /// The class takes these arguments too, if they reach it.
    [[nodiscard]] Signature tolerated() const { return {parameters, element, variant, result, false}; }
};

template <typename... Types>
Signature takes(Types... parameters) {
    return {{parameters...}};
}

inline Signature takesBagOf(DataType element) {
    return {{DataType::Bag}, element};
}

/// What becomes of arguments that fit no signature.
enum class Misfits {
    /// Pig casts them if it can, and else rejects the script.
    AreRejected,
    /// Pig neither casts nor checks them, and they reach the function.
    FailTheJob,
    GiveNull,
};

enum class Nulls {
    /// The result is null if any argument is, and the body is not called.
    GiveNull,
    ReachTheBody,
};

/// What a `Fold` does with each row.
enum class FoldStep { Count, CountAll, Sum, Average, Least, Greatest };

/// A function as a script calls it, with all its typed variants.
struct Function {
    static constexpr int anyNumber = 1 << 20;

    /// With its package, unless that is `package`.
    const char* name;
    DataType result = DataType::Unknown;
    /// Null where Pigscope cannot compute it. Its arguments have the types of their parameters, or are null.
    Value (*body)(Call&) = nullptr;
    /// None if it takes anything.
    QList<Signature> signatures;
    Nulls nulls = Nulls::GiveNull;
    Misfits misfits = Misfits::AreRejected;
    /// Pig checks nothing when a script names a variant, except for these.
    QStringList checkedVariants;
    bool repeatsLastParameter = false;
    /// Whether Pig rejects a first argument that is a bag without a schema.
    bool needsBagSchema = false;
    /// The name and the inner columns of the result, and its type if `result` is unknown; or why Pig rejects
    /// these arguments. `settings` are those of the constructor.
    Result<Field> (*shape)(const Schema& arguments, const QStringList& settings) = nullptr;
    /// Set if it is algebraic: the class that computes this part of that variant.
    QString (*partClass)(const QString& variant, Part) = nullptr;
    /// Set if a combiner may compute its parts row by row, without the body.
    std::optional<FoldStep> fold;
    /// If so, the body reads its bag once, front to back.
    bool isAccumulative = false;
    bool isPure = true;
    /// An algebraic function never does.
    bool mayRunWhilePlanning = true;
    /// How many arguments a DEFINE may give its constructor.
    int mostSettings = 0;
    /// Which argument is a regular expression.
    std::optional<qsizetype> pattern;
    /// False for those that only Pig's compiler calls.
    bool isForScripts = true;
    /// Of the function and its variants, with a dot at the end.
    QStringView package = builtinPackage;
};

/// `COUNT$Initial`, `COUNT$Intermediate`, `COUNT$Final`.
QString nestedPartClass(const QString& variant, Part part);
/// The same, but `TOP$Intermed`.
QString abbreviatedPartClass(const QString& variant, Part part);

/// One Java class that a plan can call: a function, a variant of it, or a part of either.
struct Callee {
    const Function* function = nullptr;
    /// Of the function or the variant, with its package.
    QString className;
    DataType result = DataType::Unknown;
    Part part = Part::Whole;
    /// Whether several functions use this part, so that a plan does not tell which is meant.
    bool isShared = false;
    /// Whether Pig checks and casts the arguments when a script names this class.
    bool isChecked = false;

    /// What all its signatures have in common.
    QList<DataType> parameters;
    qsizetype leastArguments = 0;
    DataType element = DataType::Unknown;

    /// As a script calls the function: `SUM`.
    [[nodiscard]] QString name() const { return QString(function->name).section('.', -1); }
    [[nodiscard]] DataType parameter(qsizetype index) const {
        const bool repeats = function->repeatsLastParameter && index >= parameters.size();
        return parameters.value(repeats ? parameters.size() - 1 : index);
    }
};

/// Null if the class is not one of Pig's.
const Callee* findCallee(const QString& className);
/// The class of a signature, with its package.
QString classOf(const Function& function, const Signature& signature);

} // namespace pigscope::functions
