// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IAuthorizedTransfer {
    function transferWithAuthorization(
        address from,
        address to,
        uint256 value,
        uint256 validAfter,
        uint256 validBefore,
        bytes32 nonce,
        bytes calldata signature
    ) external;
}

/// @title Submits many EIP-3009 authorizations in one transaction, each failing alone.
/// @notice It has no state, owner or funds, and does nothing that its caller could not do directly.
/// @dev One side of every transfer is `shared`. `items` is a run of big-endian records:
///
///     other side 20 | value 8 | validAfter 5 | validBefore 5 | nonce 32 | tag 2 | signature
///
/// The tag's top bit asks for the contract wallet's gas cap; the rest is the signature's length.
contract Batcher {
    struct Result {
        bool ok;
        bool payerHasCode;
        bytes reason;
    }

    /// @param reason The start of the token's revert data; empty if it ran out of gas.
    event Failed(uint256 indexed index, bytes reason);

    error NotAContract(address token);
    error TruncatedItem();
    error TooLittleGas();

    uint256 private constant KEY_GAS = 100_000;
    uint256 private constant CONTRACT_GAS = 500_000;
    /// Covers the CALL itself, which is charged between the gas check and the token's first step.
    uint256 private constant CALL_GAS = 1_000;
    /// Room for an Error(string) of 128 characters.
    uint256 private constant MAX_REASON_BYTES = 196;

    uint256 private constant HEAD_BYTES = 72;
    uint256 private constant CONTRACT_BIT = 0x8000;

    /// Memory is priced by its square, so a flat reserve per result needs a bound on their number.
    uint256 private constant MAX_RESULTS = 512;
    uint256 private constant RESULT_GAS = 3_000;
    uint256 private constant RETURN_GAS = 20_000;

    /// @notice Submits the items in order and emits `Failed` for each that the token refuses.
    /// @dev Reverts rather than give an item less than its cap, which would make a good
    /// authorization look bad, and let eth_estimateGas settle on a limit that drops the last ones.
    function settle(address token, address shared, bool sharedPays, bytes calldata items) external {
        if (token.code.length == 0) revert NotAContract(token);
        for (uint256 index; items.length > 0; ++index) {
            // Every item reuses the same memory, so its cost does not depend on its position.
            uint256 free = _freeMemory();
            bytes calldata item;
            (item, items) = _split(items);
            bytes memory data = _encode(shared, sharedPays, item);
            uint256 cap = _tag(item) & CONTRACT_BIT == 0 ? KEY_GAS : CONTRACT_GAS;
            if (gasleft() < _gasToForward(cap)) revert TooLittleGas();
            if (!_call(token, cap, data)) emit Failed(index, _reason());
            _release(free);
        }
    }

    /// @notice For eth_call: runs the items in order, all under the contract wallet's cap.
    /// @return results One for each item that was run. When gas runs low, or after MAX_RESULTS,
    /// the rest are left out.
    function simulate(address token, address shared, bool sharedPays, bytes calldata items)
        external
        returns (Result[] memory results)
    {
        if (token.code.length == 0) revert NotAContract(token);
        uint256 room = items.length / HEAD_BYTES + 1;
        results = new Result[](room < MAX_RESULTS ? room : MAX_RESULTS);
        uint256 done;
        for (; items.length > 0 && done < MAX_RESULTS; ++done) {
            if (gasleft() < _gasToForward(CONTRACT_GAS) + RETURN_GAS + done * RESULT_GAS) break;
            bytes calldata item;
            (item, items) = _split(items);
            _try(token, shared, sharedPays, item, results[done]);
        }
        assembly ("memory-safe") {
            mstore(results, done)
        }
    }

    function _try(address token, address shared, bool sharedPays, bytes calldata item, Result memory result) private {
        uint256 free = _freeMemory();
        result.ok = _call(token, CONTRACT_GAS, _encode(shared, sharedPays, item));
        _release(free);
        if (!result.ok) result.reason = _reason();
        result.payerHasCode = (sharedPays ? shared : address(bytes20(item))).code.length > 0;
    }

    function _split(bytes calldata items) private pure returns (bytes calldata first, bytes calldata rest) {
        if (items.length < HEAD_BYTES) revert TruncatedItem();
        uint256 end = HEAD_BYTES + (_tag(items) & ~CONTRACT_BIT);
        if (items.length < end) revert TruncatedItem();
        return (items[:end], items[end:]);
    }

    /// @dev The caller has checked that `item` is at least HEAD_BYTES long.
    function _tag(bytes calldata item) private pure returns (uint256 tag) {
        assembly ("memory-safe") {
            tag := shr(240, calldataload(add(item.offset, 70)))
        }
    }

    function _encode(address shared, bool sharedPays, bytes calldata item) private pure returns (bytes memory data) {
        bytes4 selector = IAuthorizedTransfer.transferWithAuthorization.selector;
        assembly ("memory-safe") {
            data := mload(0x40)
            let args := add(data, 36)
            let other := shr(96, calldataload(item.offset))
            let length := sub(item.length, HEAD_BYTES)
            let padded := and(add(length, 31), not(31))
            mstore(data, add(260, padded))
            mstore(add(data, 32), selector)
            mstore(add(args, mul(sharedPays, 32)), other) // from, or to if the shared side pays
            mstore(add(args, mul(iszero(sharedPays), 32)), shared)
            mstore(add(args, 64), shr(192, calldataload(add(item.offset, 20)))) // value
            mstore(add(args, 96), shr(216, calldataload(add(item.offset, 28)))) // validAfter
            mstore(add(args, 128), shr(216, calldataload(add(item.offset, 33)))) // validBefore
            mstore(add(args, 160), calldataload(add(item.offset, 38))) // nonce
            mstore(add(args, 192), 224)
            mstore(add(args, 224), length)
            calldatacopy(add(args, 256), add(item.offset, HEAD_BYTES), length)
            mstore(add(add(args, 256), length), 0)
            mstore(0x40, add(add(data, 352), padded))
        }
    }

    /// @dev A call passes on at most 63/64 of what is left (EIP-150).
    function _gasToForward(uint256 cap) private pure returns (uint256) {
        unchecked {
            return cap + cap / 63 + CALL_GAS;
        }
    }

    /// @dev Solidity's own call would copy return data of any size, at our expense.
    function _call(address token, uint256 cap, bytes memory data) private returns (bool ok) {
        assembly ("memory-safe") {
            ok := call(cap, token, 0, add(data, 32), mload(data), 0, 0)
        }
    }

    function _reason() private pure returns (bytes memory reason) {
        uint256 size;
        assembly ("memory-safe") {
            size := returndatasize()
        }
        reason = new bytes(size < MAX_REASON_BYTES ? size : MAX_REASON_BYTES);
        assembly ("memory-safe") {
            returndatacopy(add(reason, 32), 0, mload(reason))
        }
    }

    function _freeMemory() private pure returns (uint256 pointer) {
        assembly {
            pointer := mload(0x40)
        }
    }

    function _release(uint256 pointer) private pure {
        assembly {
            mstore(0x40, pointer)
        }
    }
}
