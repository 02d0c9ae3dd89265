#include "json.hpp"

namespace runtime {
namespace {

constexpr int kDeepest = 32;
const Text kEscaped = "\"\\/bfnrt", kUnescaped = "\"\\/\b\f\n\r\t";

class JsonReader {
  public:
    explicit JsonReader(const Text& whole)
        : first_(whole.c_str()), at_(first_), end_(first_ + whole.size()) {
        takes("\xEF\xBB\xBF");
    }

    Json whole() {
        Json json = value(0);
        if (at_ != end_) fault("trailing characters");
        return json;
    }

  private:
    [[noreturn]] void fault(const char* cause) const {
        refuse("body", "not valid JSON: "_t + cause + " at byte " + py::text(at_ - first_));
    }

    // The text ends in a zero, at which every comparison stops.
    bool takes(const char* word) {
        const char* next = at_;
        for (; *word; ++word, ++next) {
            if (*word != *next) return false;
        }
        return at_ = next, true;
    }
    void skip_blanks() {
        while (*at_ == ' ' || *at_ == '\t' || *at_ == '\r' || *at_ == '\n') ++at_;
    }
    void digits() {
        if (*at_ < '0' || *at_ > '9') fault("expected a value");
        while (*at_ >= '0' && *at_ <= '9') ++at_;
    }

    Json value(int depth) {
        if (depth > kDeepest) fault("too deeply nested");
        skip_blanks();
        const char* start = at_;
        Json json;
        if (takes("{")) {
            json = members(Json::kObject, "}", depth);
        } else if (takes("[")) {
            json = members(Json::kList, "]", depth);
        } else if (*at_ == '"') {
            json = json_of(Json::kText, text());
        } else if (takes("true") || takes("false")) {
            json = json_of(Json::kBool, Text(start, at_));
        } else if (!takes("null")) {
            takes("-");
            if (!takes("0")) digits();
            if (takes(".")) digits();
            if (takes("e+") || takes("e-") || takes("e") || takes("E+") || takes("E-") ||
                takes("E"))
                digits();
            json = json_of(Json::kNumber, Text(start, at_));
        }
        return skip_blanks(), json;
    }

    Json members(Json::Type type, const char* closing, int depth) {
        Json json = json_of(type);
        if (skip_blanks(), takes(closing)) return json;
        do {
            if (type == Json::kObject) {
                skip_blanks();
                json.keys.push_back(text());
                if (skip_blanks(), !takes(":")) fault("expected a colon");
            }
            json.items.push_back(value(depth + 1));
        } while (takes(","));
        if (!takes(closing)) fault("expected a comma or a closing bracket");
        return json;
    }

    Text text() {
        if (!takes("\"")) fault("expected a string");
        Text found;
        while (!takes("\"")) {
            if (uint8_t(*at_) < 0x20) fault("a string is not closed");
            if (takes("\\u")) {
                append(found, escaped_code());
            } else if (takes("\\")) {
                const size_t place = kEscaped.find(*at_);
                if (place == Text::npos) fault("an unknown escape");
                found += kUnescaped[Int(place)], ++at_;
            } else {
                append(found, plain_code());
            }
        }
        return found;
    }

    uint32_t plain_code() {
        const uint8_t lead = uint8_t(*at_++);
        if (lead < 0x80) return lead;
        const int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        uint32_t code = lead & (0x3Fu >> more);
        for (int read = 0; read < more; ++read) {
            if ((*at_ & 0xC0) != 0x80) fault("not UTF-8");
            code = code << 6 | (*at_++ & 0x3F);
        }
        const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
        if (lead < 0xC0 || lead > 0xF4 || code < least[more]) fault("not UTF-8");
        return code;
    }

    uint32_t escaped_code() {
        const uint32_t high = hexadecimal();
        if (high >> 10 != 0x36 || !takes("\\u")) return high;
        const uint32_t low = hexadecimal();
        return low >> 10 == 0x37 ? 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF) : high;
    }

    uint32_t hexadecimal() {
        uint32_t code = 0;
        for (int read = 0; read < 4; ++read, ++at_) {
            const size_t digit = "0123456789abcdef0123456789ABCDEF"_t.find(*at_);
            if (digit == Text::npos) fault("an unknown escape");
            code = code << 4 | uint32_t(digit % 16);
        }
        return code;
    }

    void append(Text& text, uint32_t code) const {
        if (code >> 11 == 0x1B || code > 0x10FFFF) fault("not a character");
        if (code < 0x80) return text.push_back(char(code));
        int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        text.push_back(char(0xFF80u >> more | code >> 6 * more));
        while (more--) text.push_back(char(0x80 | (code >> 6 * more & 0x3F)));
    }

    const char *first_, *at_, *end_;
};

void write_text(const Text& text, Text& out) {
    out += '"';
    for (char letter : text) {
        if (uint8_t(letter) < 0x20) {
            out += "\\u00"_t + "01"_t[letter >> 4] + "0123456789abcdef"_t[letter & 15];
        } else {
            if (letter == '"' || letter == '\\') out += '\\';
            out += letter;
        }
    }
    out += '"';
}

void write_json(const Json& json, Text& out) {
    if (json.type == Json::kText) return write_text(json.text, out);
    if (json.type < Json::kList) return void(out += json.type ? json.text : "null");
    out += json.type == Json::kList ? '[' : '{';
    for (size_t at = 0; at < json.items.size(); ++at) {
        if (at) out += ',';
        if (json.type == Json::kObject) write_text(json.keys[at], out), out += ':';
        write_json(json.items[at], out);
    }
    out += json.type == Json::kList ? ']' : '}';
}

}  // namespace

Json Json::parse(const Text& whole) { return JsonReader(whole).whole(); }

Text Json::written() const {
    Text out;
    return write_json(*this, out), out;
}

}  // namespace runtime
