// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {DevToken} from "../src/DevToken.sol";
import {DevUSDC} from "../src/DevUSDC.sol";
import {TestWallet} from "../src/TestWallet.sol";
import {Fixture} from "./Fixture.t.sol";

/// Behaviour that Circle's token shares.
contract DevUSDCTest is Fixture {
    function test_identity() public view {
        vm.assertEq(bytes(token.name()), "USDC");
        vm.assertEq(bytes(token.version()), "2");
        vm.assertEq(token.decimals(), 6);
        vm.assertEq(token.DOMAIN_SEPARATOR(), 0x71f17a3b2ff373b803d70a5a07c046c1a2bc8e89c09ef722fcb047abe94c9818);
        vm.assertTrue(token.isBlacklisted(address(token)));
    }

    function test_transferWithKnownSignature() public {
        DevUSDC.Terms memory t = cent(PAYER);
        vm.expectEmit();
        emit DevUSDC.AuthorizationUsed(PAYER, t.nonce);
        vm.expectEmit();
        emit DevToken.Transfer(PAYER, PAYEE, 10_000);
        submit(
            t,
            hex"bde0f5e6051577af419797b621c0571e280febcd44a508a202347f06e3f529a97d1c8f7c65fa117406682a6a20e2ec73f371323d4f34e1b9b67de0ce86d10dcc1b"
        );
        vm.assertEq(token.balanceOf(PAYER), FUNDS - 10_000);
        vm.assertEq(token.balanceOf(PAYEE), 10_000);
        vm.assertTrue(token.authorizationState(PAYER, t.nonce));
    }

    function test_transferWithSplitSignature() public {
        DevUSDC.Terms memory t = cent(PAYER);
        (uint8 v, bytes32 r, bytes32 s) = split(sign(t));
        token.transferWithAuthorization(t.from, t.to, t.value, t.validAfter, t.validBefore, t.nonce, v, r, s);
        vm.assertEq(token.balanceOf(PAYEE), 10_000);
    }

    /// Starts with everything wrong, and mends one thing at a time.
    function test_orderOfChecks() public {
        DevUSDC.Terms memory t = cent(PAYER);
        submit(t, sign(t));
        (t.to, t.value, t.validAfter, t.validBefore) = (address(0), FUNDS, NOW, NOW);
        token.blacklist(PAYER);
        token.blacklist(t.to);
        token.pause();

        refused(t, "", "Pausable: paused");
        token.unpause();
        refused(t, "", "Blacklistable: account is blacklisted");
        token.unBlacklist(PAYER);
        refused(t, "", "Blacklistable: account is blacklisted");
        token.unBlacklist(t.to);
        refused(t, "", "FiatTokenV2: authorization is not yet valid");
        t.validAfter--;
        refused(t, "", "FiatTokenV2: authorization is expired");
        t.validBefore++;
        refused(t, "", "FiatTokenV2: authorization is used or canceled");
        t.nonce = 0;
        refused(t, "", "ECRecover: invalid signature length");
        refused(t, abi.encodePacked(uint256(0), type(uint256).max, uint8(0)), "ECRecover: invalid signature 's' value");
        refused(t, new bytes(65), "ECRecover: invalid signature 'v' value");
        refused(t, abi.encodePacked(new bytes(64), uint8(27)), "ECRecover: invalid signature");
        refused(t, sign(cent(PAYER)), "FiatTokenV2: invalid signature");
        refused(t, sign(t), "ERC20: transfer to the zero address");
        t.to = PAYEE;
        refused(t, sign(t), "ERC20: transfer amount exceeds balance");
        t.value = token.balanceOf(PAYER);
        submit(t, sign(t));
        vm.assertEq(token.balanceOf(PAYEE), FUNDS);
    }

    function test_receiveIsForThePayee() public {
        DevUSDC.Terms memory t = cent(PAYER);
        bytes memory signature = sign(KEY, abi.encode(token.RECEIVE_WITH_AUTHORIZATION_TYPEHASH(), t));
        refused(t, signature, "FiatTokenV2: invalid signature");
        vm.expectRevert(revertData("FiatTokenV2: caller must be the payee"));
        token.receiveWithAuthorization(t.from, t.to, t.value, t.validAfter, t.validBefore, t.nonce, signature);

        (uint8 v, bytes32 r, bytes32 s) = split(signature);
        vm.prank(PAYEE);
        token.receiveWithAuthorization(t.from, t.to, t.value, t.validAfter, t.validBefore, t.nonce, v, r, s);
        vm.assertEq(token.balanceOf(PAYEE), 10_000);
    }

    function test_cancel() public {
        DevUSDC.Terms memory t = cent(PAYER);
        bytes memory message = abi.encode(token.CANCEL_AUTHORIZATION_TYPEHASH(), PAYER, t.nonce);
        (bytes memory signature, bytes memory forged) = (sign(KEY, message), sign(KEY + 1, message));
        vm.expectRevert(revertData("FiatTokenV2: invalid signature"));
        token.cancelAuthorization(PAYER, t.nonce, forged);
        token.pause();
        vm.expectRevert(revertData("Pausable: paused"));
        token.cancelAuthorization(PAYER, t.nonce, signature);
        token.unpause();

        token.blacklist(PAYER); // does not stop a cancel
        (uint8 v, bytes32 r, bytes32 s) = split(signature);
        vm.expectEmit();
        emit DevUSDC.AuthorizationCanceled(PAYER, t.nonce);
        token.cancelAuthorization(PAYER, t.nonce, v, r, s);
        token.unBlacklist(PAYER);

        refused(t, sign(t), "FiatTokenV2: authorization is used or canceled");
        vm.assertEq(token.balanceOf(PAYER), FUNDS);
    }

    function test_contractWallet() public {
        address wallet = address(new TestWallet(PAYER));
        fund(wallet);
        DevUSDC.Terms memory t = cent(wallet);
        refused(t, "", "FiatTokenV2: invalid signature"); // the wallet reverts
        refused(t, sign(cent(PAYER)), "FiatTokenV2: invalid signature"); // the wallet says no
        submit(t, bytes.concat(sign(t), "and more"));
        vm.assertEq(token.balanceOf(PAYEE), 10_000);
    }

    function test_keyDoesNotCountOnceThereIsCode() public {
        vm.etch(PAYER, hex"00");
        refused(cent(PAYER), sign(cent(PAYER)), "FiatTokenV2: invalid signature");
    }

    function test_allowance() public {
        vm.prank(PAYER);
        token.approve(address(this), 5);
        token.transferFrom(PAYER, PAYEE, 3);
        vm.expectRevert(revertData("ERC20: transfer amount exceeds allowance"));
        token.transferFrom(PAYER, PAYEE, 3);
        vm.assertEq(token.balanceOf(PAYEE), 3);
    }

    function testFuzz_transferToSelfChangesNothing(uint64 value) public {
        vm.prank(PAYER);
        token.transfer(PAYER, value % FUNDS);
        vm.assertEq(token.balanceOf(PAYER), FUNDS);
        vm.assertEq(token.totalSupply(), FUNDS);
    }

    function test_onlyAdminsPauseAndBlacklist() public {
        vm.expectRevert(revertData("Pausable: caller is not the pauser"));
        vm.prank(PAYER);
        token.pause();
        vm.expectRevert(revertData("Blacklistable: caller is not the blacklister"));
        vm.prank(PAYER);
        token.blacklist(PAYEE);
    }

    function submit(DevUSDC.Terms memory t, bytes memory signature) private {
        token.transferWithAuthorization(t.from, t.to, t.value, t.validAfter, t.validBefore, t.nonce, signature);
    }

    function refused(DevUSDC.Terms memory t, bytes memory signature, string memory reason) private {
        vm.expectRevert(revertData(reason));
        submit(t, signature);
    }

    function split(bytes memory signature) private pure returns (uint8 v, bytes32 r, bytes32 s) {
        (r, s) = abi.decode(signature, (bytes32, bytes32));
        v = uint8(signature[64]);
    }
}

contract DripTest is Fixture {
    function test_onlyAdminsMint() public {
        vm.expectRevert(revertData("FiatToken: caller is not a minter"));
        vm.prank(PAYER);
        fund(PAYER);
    }
}
