package main

// The messages of src/harness/remote/protocol.rs and links.rs. Each kind uses only some of the fields.

type order struct {
	Op           string
	Links        []link
	CodeStart    uint32
	Wasi         granted
	Export       string
	Arguments    []int32
	Serial       uint32
	Recover      *int32
	Address      uint32
	Length       uint32
	Milliseconds float64
	State        uint32
}

type link struct {
	Module     string
	Name       string
	To         string
	Texts      []text
	Answer     string
	WantsStack bool
}

// A parameter that is a string, always or only when another parameter has a certain value.
type text struct {
	Position int
	When     *[2]int32
}

type granted struct {
	Args     []string
	Env      [][2]string
	Preopens [][2]string
}

type reply struct {
	Kind         string   `json:"kind"`
	StackPointer int32    `json:"stackPointer"`
	Value        int32    `json:"value"`
	Why          string   `json:"why,omitempty"`
	Text         string   `json:"text"`
	Offsets      []uint32 `json:"offsets,omitempty"`
	Fault        int32    `json:"fault"`
}

func refusal(text string) reply {
	return reply{Kind: "trapped", Why: "refused", Text: text}
}
