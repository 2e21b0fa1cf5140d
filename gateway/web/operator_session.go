package web

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
)

const (
	signInPath       = "/operator/sign-in"
	signInsPerMinute = 10

	operatorCookie                 = "arcade_operator"
	operatorSessionLife            = 8 * time.Hour
	operatorAudience    token.Kind = "operator"
)

var (
	errWrongOperatorToken = fault.Forbidden.New("wrong_token", "that is not the operator's token")
	errNoOperatorToken    = fault.Forbidden.New("operator_closed", "this arcade has no operator's token, so these pages are closed")
	errSignedOut          = fault.Forbidden.New("signed_out", "you are not signed in, so nothing was done")
	errForgedForm         = fault.Forbidden.New("forged_form", "this form is not from your session, so nothing was done; open its page again")
)

// An operatorSession is one sign-in.
type operatorSession struct {
	operator.Actor
	// FormToken must come with every form. It is good for this session alone.
	FormToken string
}

// operatorSessions live in signed cookies, so any gateway knows them. Their key is made from the operator's
// token, so changing that ends them all.
type operatorSessions struct {
	key    []byte
	signer *token.Signer
	secure bool
}

func newOperatorSessions(cfg Config) operatorSessions {
	key := operatorMAC(cfg.Secret, "operator session "+cfg.OperatorToken)
	return operatorSessions{key, token.NewSigner(key), strings.HasPrefix(cfg.PublicURL, "https:")}
}

func operatorMAC(key []byte, text string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

// same compares secrets in a time that tells nothing of them, not even their length.
func (s operatorSessions) same(a, b string) bool {
	return hmac.Equal(operatorMAC(s.key, a), operatorMAC(s.key, b))
}

func (s operatorSessions) begin(c *gin.Context, author string) {
	s.setCookie(c, s.signer.SignUntil(operatorAudience, 0, rand.Text()+" "+author, time.Now().Add(operatorSessionLife)), int(operatorSessionLife.Seconds()))
}

func (s operatorSessions) setCookie(c *gin.Context, value string, maxAge int) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: operatorCookie, Value: value, Path: "/operator", MaxAge: maxAge, HttpOnly: true, Secure: s.secure, SameSite: http.SameSiteStrictMode,
	})
}

func (s operatorSessions) read(c *gin.Context) (operatorSession, bool) {
	signed, _ := c.Cookie(operatorCookie) // a missing cookie is a bad one
	_, id, ok := s.signer.Read(operatorAudience, signed)
	nonce, author, _ := strings.Cut(id, " ")
	return operatorSession{operator.Actor{Author: author, Address: c.ClientIP()}, hex.EncodeToString(operatorMAC(s.key, "form "+nonce))}, ok
}

// signedIn keeps a handler from strangers and from forged forms.
func (o *office) signedIn(h func(*gin.Context, operatorSession) error) handler {
	return func(c *gin.Context) error {
		who, ok := o.sessions.read(c)
		ok = ok && o.OperatorToken != ""
		switch posted := c.Request.Method == http.MethodPost; {
		case !ok && posted:
			return o.askToSignIn(c, errSignedOut)
		case !ok:
			c.Redirect(http.StatusSeeOther, signInPath)
			return nil
		case posted && !o.sessions.same(c.PostForm("form_token"), who.FormToken):
			return errForgedForm
		}
		return h(c, who)
	}
}

func (o *office) askToSignIn(c *gin.Context, why error) error {
	return o.renderStatus(c, problem.For(c, o.Log, why).GetStatus(), "operator/sign-in", why.Error())
}

func (o *office) signIn(c *gin.Context) error {
	switch limited := o.signIns.Take(limit.Address(c)); {
	case limited != nil:
		return o.askToSignIn(c, limited)
	case o.OperatorToken == "":
		return o.askToSignIn(c, errNoOperatorToken)
	case !o.sessions.same(strings.TrimSpace(c.PostForm("token")), o.OperatorToken):
		return o.askToSignIn(c, errWrongOperatorToken)
	}
	author := fmt.Sprintf("%.100s", cmp.Or(strings.Join(strings.Fields(c.PostForm("name")), " "), "operator"))
	// A token that was pasted into both fields must not reach the audit log.
	if strings.Contains(c.PostForm("name"), o.OperatorToken) {
		author = "operator"
	}
	err := o.Desk.Record(c.Request.Context(), operator.Entry{Actor: operator.Actor{Author: author, Address: c.ClientIP()}, Action: "sign_in"})
	if err != nil {
		return err
	}
	o.sessions.begin(c, author)
	c.Redirect(http.StatusSeeOther, "/operator")
	return nil
}

func (o *office) signOut(c *gin.Context, _ operatorSession) error {
	o.sessions.setCookie(c, "", -1)
	c.Redirect(http.StatusSeeOther, signInPath)
	return nil
}
