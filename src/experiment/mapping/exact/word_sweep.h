#pragma once

#include "experiment/mapping/exact/draw_tree.h"
#include "source/mapping/one_word_mapping.h"

namespace fairroll {

// What walk_draw_tree does, in batches, for a mapping of one word.
void sweep_words(OneWordMapping& mapping, int width, RootSpan span, const KeepWalking& keep_walking,
                 ExactTally& tally);

}  // namespace fairroll
