// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Batcher, IAuthorizedTransfer} from "../src/Batcher.sol";
import {DevUSDC} from "../src/DevUSDC.sol";
import {Fixture, Vm} from "./Fixture.t.sol";

/// A token that keeps its last call and the gas that came with it.
contract Recorder {
    bytes32 public callHash;
    uint256 public gasGiven;

    fallback() external {
        gasGiven = gasleft();
        callHash = keccak256(msg.data);
    }
}

/// A token that reverts with 100 KB of zeros.
contract Flooder {
    fallback() external {
        assembly {
            revert(128, 100000)
        }
    }
}

contract BatcherTest is Fixture {
    Batcher batcher = new Batcher();

    function testFuzz_callsTheTokenAsSolidityWould(
        DevUSDC.Terms memory t,
        bytes memory signature,
        bool sharedPays,
        bool wallet
    ) public {
        (t.value, t.validAfter, t.validBefore) = (uint64(t.value), uint40(t.validAfter), uint40(t.validBefore));
        Recorder recorder = new Recorder();
        // The first item leaves ones in the memory that the second reuses.
        bytes memory ones = abi.encodePacked(type(uint256).max, type(uint256).max, type(uint256).max);
        bytes memory items =
            bytes.concat(item(t.to, t, ones, false), item(sharedPays ? t.to : t.from, t, signature, wallet));
        batcher.settle(address(recorder), sharedPays ? t.from : t.to, sharedPays, items);

        bytes memory expected = abi.encodeCall(
            IAuthorizedTransfer.transferWithAuthorization,
            (t.from, t.to, t.value, t.validAfter, t.validBefore, t.nonce, signature)
        );
        vm.assertEq(recorder.callHash(), keccak256(expected));
        vm.assertTrue((wallet ? 500_000 : 100_000) - recorder.gasGiven() < 200);
    }

    /// With any gas limit, an item gets its whole cap or the batch reverts.
    function test_noItemIsStarved() public {
        Recorder recorder = new Recorder();
        bytes memory items = item(PAYER, cent(PAYER), "", true);
        uint256 settled;
        for (uint256 limit = 505_000; limit < 515_000; limit += 50) {
            try batcher.settle{gas: limit}(address(recorder), PAYEE, false, items) {
                vm.assertTrue(recorder.gasGiven() > 499_800);
                settled++;
            } catch (bytes memory reason) {
                vm.assertEq(reason, abi.encodePacked(Batcher.TooLittleGas.selector));
            }
        }
        vm.assertTrue(settled > 0 && settled < 200);
    }

    function test_onlyFailuresAreLogged() public {
        bytes memory good = item(PAYER, cent(PAYER), sign(cent(PAYER)), false);
        vm.recordLogs();
        batcher.settle(address(token), PAYEE, false, bytes.concat(good, good));

        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(logs.length, 3); // AuthorizationUsed, Transfer, Failed
        vm.assertEq(logs[2].topics[0], Batcher.Failed.selector);
        vm.assertEq(uint256(logs[2].topics[1]), 1);
        vm.assertEq(abi.decode(logs[2].data, (bytes)), revertData("FiatTokenV2: authorization is used or canceled"));
        vm.assertEq(token.balanceOf(PAYEE), 10_000);
    }

    function test_revertDataIsBounded() public {
        address flooder = address(new Flooder());
        bytes memory items = item(PAYER, cent(PAYER), "", false);
        vm.assertEq(batcher.simulate(flooder, PAYEE, false, items)[0].reason.length, 196);
        vm.expectEmit();
        emit Batcher.Failed(0, new bytes(196));
        batcher.settle(flooder, PAYEE, false, items);
    }

    function testFuzz_truncatedItemReverts(uint8 cut) public {
        bytes memory items = item(PAYER, cent(PAYER), sign(cent(PAYER)), false);
        uint256 length = 1 + cut % (items.length - 1);
        assembly {
            mstore(items, length)
        }
        vm.expectRevert(abi.encodePacked(Batcher.TruncatedItem.selector));
        batcher.settle(address(token), PAYEE, false, items);
    }

    /// A call to an address without code succeeds, and would look like a payment.
    function test_tokenMustHaveCode() public {
        bytes memory items = item(PAYER, cent(PAYER), "", false);
        bytes memory reason = abi.encodeWithSelector(Batcher.NotAContract.selector, PAYEE);
        vm.expectRevert(reason);
        batcher.settle(PAYEE, PAYEE, false, items);
        vm.expectRevert(reason);
        batcher.simulate(PAYEE, PAYEE, false, items);
    }

    function item(address other, DevUSDC.Terms memory t, bytes memory signature, bool wallet)
        private
        pure
        returns (bytes memory)
    {
        uint16 tag = uint16(signature.length) | (wallet ? 0x8000 : 0);
        return
            abi.encodePacked(
                other, uint64(t.value), uint40(t.validAfter), uint40(t.validBefore), t.nonce, tag, signature
            );
    }
}
