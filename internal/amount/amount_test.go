package amount

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUSDCAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{"0.5", ".50", " $0.50 ", "0.5 USDC", "0.5usdc", "0.50000000"} {
		n, err := USDC(text)
		require.NoError(t, err, text)
		assert.Equal(t, "0.5", n.String(), text)
	}
	for text, want := range map[string]string{
		"": "write a number", "-1": "zero or more", "1e999999999": "write a number", "50 cents": "write a number",
		"1,500": "a comma", "0.0000001": "only 6 decimal places",
	} {
		_, err := USDC(text)
		assert.ErrorContains(t, err, want, text)
	}
}
