#pragma once

#include <fairroll/detail/erased.h>

#include <functional>
#include <vector>

#include "engine/settings.h"
#include "result/report.h"
#include "source/mapping/declared_parameter.h"
#include "source/mapping/draws.h"
#include "source/words/word_source.h"

// Between the public types and the layers' own.
namespace fairroll {

// Runs `judge` with the settings of `options`. An InputError leaves as std::invalid_argument.
Result result_of(std::string_view command, const Options& options,
                 const std::function<Report(const RunSettings&)>& judge);

std::vector<DeclaredParameter> declared_in(const Options& options);

std::unique_ptr<WordSource> words_of_engine(v1::detail::ErasedEngine engine);
GeneratorFactory generator_of_maker(const v1::detail::EngineMaker& make);

class LentDraws final : public v1::detail::DrawSource {
public:
    explicit LentDraws(Draws& draws) : draws_(draws) {}

    std::uint64_t bits(int count) override;
    double real() override { return draws_.real(); }
    std::int64_t between(std::int64_t low, std::int64_t high) override;

private:
    Draws& draws_;
};

}  // namespace fairroll
