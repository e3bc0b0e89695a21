#pragma once

#include <cstdint>
#include <memory>

#include "source/mapping/mapping.h"
#include "source/mapping/word_draws.h"
#include "source/samples/sample_source.h"
#include "source/words/word_source.h"

namespace fairroll {

// The outcomes that a mapping makes of a source's words. It ends where the words do.
class MappedSource final : public SampleSource {
public:
    static constexpr std::uint64_t max_words_per_sample = std::uint64_t{1} << 26;

    MappedSource(std::unique_ptr<WordSource> words, std::shared_ptr<Mapping> mapping,
                 Labels labels = {});

    SampleShape shape() const override { return mapping_->shape(); }
    void read(SampleBlock& block, std::size_t count) override;
    const Labels& labels() const override { return labels_; }

private:
    std::unique_ptr<WordSource> words_;
    WordDraws draws_;
    std::shared_ptr<Mapping> mapping_;
    Labels labels_;
};

}  // namespace fairroll
