#include "core/generation/tile_dungeon/carve_context.h"
#include "core/generation/tile_dungeon/corridor_routing.h"

#include <memory>
#include <utility>

namespace warren {
namespace {

/// Compilers write 16 tiles of a row in one store. Most rooms and corridors fit in that, which avoids width branches.
constexpr int tileBlockWidth = 16;
using TileBlock = std::array<std::uint8_t, tileBlockWidth>;

/// Sets the first `width` tiles of `block` to `tile`, without branches.
inline void fillBlockPrefix(TileBlock& block, int width, Tile tile) {
    static constexpr std::array<std::int8_t, 2 * tileBlockWidth> masks{-1, -1, -1, -1, -1, -1, -1, -1,
                                                                       -1, -1, -1, -1, -1, -1, -1, -1};
    const std::int8_t* mask = &masks[tileBlockWidth - width];
    for (int x = 0; x < tileBlockWidth; ++x)
        block[x] = (block[x] & ~mask[x]) | (std::to_underlying(tile) & mask[x]);
}

/// Carves each node's first child before its second, so all tiles to the right of a new room are still rock.
class BspCarver {
public:
    explicit BspCarver(CarveContext& context)
        : context_(context), random_(context.random.nextBits()), tiles_(context.map.getRow(context.floor, 0)),
          stride_(context.map.size.x), corridorWidth_(context.settings.corridorWidth), gap_(corridorWidth_ + 2),
          roomSize_(context.settings.roomSize),
          maxLeafSize_(std::max(roomSize_.max + 2 * gap_, 2 * roomSize_.min + gap_ - 1)),
          loopCorridorThreshold_(static_cast<int>(context.settings.loopCorridorChance * 0x1p16)) {}

    void carveFloor() {
        const TileRect& area = context_.area;
        const Int2 maxLeafCounts = area.getSize() / (getMinChildSize(maxLeafSize_ + 1) + gap_) + 1;
        nodes_ = std::make_unique_for_overwrite<Node[]>(std::size_t{2} * maxLeafCounts.x * maxLeafCounts.y);
        nextNode_ = nodes_.get();
        partition(area.min.x, area.max.x, area.min.y, area.max.y);
        context_.roomCount = static_cast<int>(nextNode_ - nodes_.get() + 1) / 2;
    }

private:
    /// Stored in preorder: an inner node is followed by its first child. A leaf has a null `secondChild`.
    struct Node {
        const Node* secondChild;
        /// A leaf's room. For an inner node, the first child's rectangle and the split axis.
        PackedTileRect rect;
        int axis;
    };

    /// Splitting near the centre avoids long, thin leaves.
    int getMinChildSize(int size) const { return std::max(roomSize_.min, (size - gap_) * 5 >> 4); }

    void recordStep(CarveStep::Kind kind, PackedTileRect rect) {
        recordCarveStep(context_.map, context_.floor, kind, rect);
    }

    void partition(int x, int endX, int z, int endZ) {
        if (std::max(endX - x, endZ - z) <= maxLeafSize_)
            carveRoom(x, endX, z, endZ);
        else if (endZ - z > endX - x)
            splitNode<1>(z, endZ, x, endX);
        else
            splitNode<0>(x, endX, z, endZ);
    }

    template <int Axis>
    void splitNode(int begin, int end, int crossBegin, int crossEnd) {
        Node& node = *nextNode_++;
        std::uint64_t randomBits = random_.nextBits();
        const int minSize = getMinChildSize(end - begin);
        const int split = extractRandomInt(randomBits, 3, begin + minSize, end - gap_ - minSize);
        recordStep(CarveStep::Kind::Split, {Axis, split + 1, split + 1 + corridorWidth_, crossBegin, crossEnd});
        node.rect = {Axis, begin, split, crossBegin, crossEnd};
        node.axis = Axis;
        Axis == 0 ? partition(begin, split, crossBegin, crossEnd) : partition(crossBegin, crossEnd, begin, split);
        node.secondChild = nextNode_;
        Axis == 0 ? partition(split + gap_, end, crossBegin, crossEnd)
                  : partition(crossBegin, crossEnd, split + gap_, end);

        // The number of trials for a loop corridor is proportional to the length of the split.
        for (int remaining = crossEnd - crossBegin; remaining > 0;) {
            const int crossPosition = extractRandomInt(randomBits, 2, crossBegin, crossEnd - 1);
            routeCorridor(findNearestRoom<Axis>(&node + 1, split, crossPosition),
                          findNearestRoom<Axis>(node.secondChild, split, crossPosition), Axis, split + 1,
                          corridorWidth_, randomBits,
                          [this](int axis, PackedTileRect segment) { carveSegment(axis, segment); });
            while ((remaining -= maxLeafSize_) > 0 &&
                   static_cast<int>((randomBits = random_.nextBits()) >> 48) >= loopCorridorThreshold_) {
            }
        }
    }

    template <int Axis>
    static PackedTileRect findNearestRoom(const Node* node, int split, int crossPosition) {
        while (node->secondChild)
            node = (node->axis == Axis ? split : crossPosition) > node->rect.getEnd(node->axis) ? node->secondChild
                                                                                                : node + 1;
        return node->rect;
    }

    void carveRoom(int x, int endX, int z, int endZ) {
        const std::uint64_t randomBits = random_.nextBits();
        const int width = extractRandomInt(randomBits, 0, roomSize_.min, std::min(roomSize_.max, endX - x));
        const int depth = extractRandomInt(randomBits, 1, roomSize_.min, std::min(roomSize_.max, endZ - z));
        x = extractRandomInt(randomBits, 2, x, endX - width);
        z = extractRandomInt(randomBits, 3, z, endZ - depth);
        const PackedTileRect room{0, x, x + width, z, z + depth};
        nextNode_->secondChild = nullptr;
        nextNode_++->rect = room;
        recordStep(CarveStep::Kind::Room, room);
        if (std::max(width, depth) > 12 || depth < 4 || x + tileBlockWidth > stride_)
            return fillTiles(context_.map, context_.floor, room.toRect(), Tile::Room);
        TileBlock block{};
        fillBlockPrefix(block, width, Tile::Room);
        const auto writeFourRows = [&block, stride = std::ptrdiff_t{stride_},
                                    firstRow = tiles_ + z * stride_ + x](int row) {
            std::memcpy(firstRow + row * stride, &block, sizeof block);
            std::memcpy(firstRow + (row + 1) * stride, &block, sizeof block);
            std::memcpy(firstRow + (row + 2) * stride, &block, sizeof block);
            std::memcpy(firstRow + (row + 3) * stride, &block, sizeof block);
        };
        // Three groups of four rows, possibly overlapping, cover any depth from 4 to 12.
        writeFourRows(0);
        writeFourRows((depth - 4) / 2);
        writeFourRows(depth - 4);
    }

    void carveSegment(int axis, PackedTileRect segment) {
        recordStep(CarveStep::Kind::Corridor, segment);
        const std::ptrdiff_t stride = stride_;
        Tile* tile = tiles_ + segment.getMin(1) * stride + segment.getMin(0);
        if (corridorWidth_ == 1 && axis == 1) {
            for (int remaining = segment.getSize(1); remaining > 0; --remaining, tile += stride)
                *tile = Tile::Corridor;
        } else if (corridorWidth_ == 1 && segment.getSize(0) <= tileBlockWidth &&
                   segment.getMin(0) + tileBlockWidth <= stride) {
            TileBlock block;
            std::memcpy(&block, tile, sizeof block);
            fillBlockPrefix(block, segment.getSize(0), Tile::Corridor);
            std::memcpy(tile, &block, sizeof block);
        } else {
            fillTiles(context_.map, context_.floor, segment.toRect(), Tile::Corridor);
        }
    }

    CarveContext& context_;
    Random random_;
    Tile* tiles_;
    int stride_;
    int corridorWidth_;
    int gap_;
    Range roomSize_;
    /// A node with a longer side than this is split.
    int maxLeafSize_;
    /// A probability, scaled by 65536.
    int loopCorridorThreshold_;
    std::unique_ptr<Node[]> nodes_;
    Node* nextNode_ = nullptr;
};

} // namespace

void carveBsp(CarveContext& context) {
    BspCarver(context).carveFloor();
}

} // namespace warren
